# `make install`, which lays out the same tree as CMake's install does. No file in it names PREFIX, so it can be moved.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*define WEFT_VERSION "\(.*\)"/\1/p' runtime/include/weft/base.h)
SCENE := $(OUT)/libweft_scene.a
SCENE_OBJECT := $(OUT)/objects/runtime/scene/weft_scene.o
GROUP := $(OUT)/libweft_group.a
GROUP_OBJECT := $(OUT)/objects/runtime/group/weft_group.o
RECORD := $(OUT)/libweft_record.a
RECORD_OBJECT := $(OUT)/objects/runtime/record/weft_record.o
INSPECTOR := $(OUT)/libweft_inspector.a
INSPECTOR_OBJECT := $(OUT)/objects/runtime/inspector/weft_inspector.o
REGIONS := $(OUT)/libweft_regions.a
REGIONS_OBJECT := $(OUT)/objects/runtime/regions/weft_regions.o

# Quoted for the shell.
destination = '$(DESTDIR)$(PREFIX)/$(1)'

# $(call install_files,FROM,PATHS,TO) copies the files under those PATHS of the folder FROM.
install_files = (cd $(1) && find $(2) -type f ! -path '*/__pycache__/*') | while read -r file; do \
    install -d $(call destination,$(3))/"$$(dirname "$$file")" && \
    install -m 644 "$(1)/$$file" $(call destination,$(3))/"$$file" || exit; done

# $(call install_template,FILE.in,TO,MODE)
install_template = install -d $(call destination,$(2)) && \
    sed -e 's|@VERSION@|$(VERSION)|' -e 's|@FLOAT_FLAGS@|$(FLOAT_FLAGS)|' \
    -e "s|@INTERPRETER@|$$($(PYTHON) -c 'import sys; print(sys.executable)')|" $(1) \
    >$(call destination,$(2)/$(notdir $(basename $(1)))) && chmod $(3) $(call destination,$(2)/$(notdir $(basename $(1))))

.PHONY: install scene install-scene inspector install-inspector

install: $(RUNTIME) $(GROUP) $(RECORD) $(REGIONS) | $(call need,generator) ## install the runtime and `weft` under DESTDIR and PREFIX
	$(call say,INSTALL,$(DESTDIR)$(PREFIX))
	$(Q)$(call install_files,$(OUT),libweft.a libweft_group.a libweft_record.a libweft_regions.a,lib)
	$(Q)$(call install_files,runtime,include,.)
	$(Q)$(call install_files,cmake,weft-config.cmake weft-generate.cmake,lib/cmake/weft)
	$(Q)$(call install_files,.,LICENSE,share/weft)
	$(Q)$(call install_files,codegen,weft,share/weft)
	$(Q)$(call install_files,.,cmake examples/colony modules runtime,share/weft/weft/data)
	$(Q)$(call install_template,cmake/weft-config-version.cmake.in,lib/cmake/weft,644)
	$(Q)$(call install_template,tools/install/weft.pc.in,lib/pkgconfig,644)
	$(Q)$(call install_template,tools/install/weft-group.pc.in,lib/pkgconfig,644)
	$(Q)$(call install_template,tools/install/weft-record.pc.in,lib/pkgconfig,644)
	$(Q)$(call install_template,tools/install/weft-regions.pc.in,lib/pkgconfig,644)
	$(Q)$(call install_template,tools/install/weft.in,bin,755)

scene: $(SCENE) ## build the optional scene library, which needs Jansson

install-scene: install $(SCENE) ## install that too
	$(Q)$(call install_files,$(OUT),libweft_scene.a,lib)
	$(Q)$(call install_template,tools/install/weft-scene.pc.in,lib/pkgconfig,644)

inspector: $(INSPECTOR) $(RECORD) ## build the game's side of the inspector, which needs Jansson

install-inspector: install $(INSPECTOR) ## install that too
	$(Q)$(call install_files,$(OUT),libweft_inspector.a,lib)
	$(Q)$(call install_template,tools/install/weft-inspector.pc.in,lib/pkgconfig,644)

# A plug-in may link the archives too, which on ELF systems takes -fPIC. Unless gcc is told that no other library
# replaces their functions, it would then stop inlining the public ones.
COMPILER_MACROS = $(shell $(CC) -dM -E -x c /dev/null)
PIC_FLAGS = $(if $(filter __ELF__,$(COMPILER_MACROS)),-fPIC $(if $(filter __clang__,$(COMPILER_MACROS)),,-fno-semantic-interposition))
$(OUT)/objects/runtime/src/weft.o: OBJECT_FLAGS = $(PIC_FLAGS)

$(GROUP): $(GROUP_OBJECT)
$(RECORD): $(RECORD_OBJECT)
$(REGIONS): $(REGIONS_OBJECT)
$(GROUP_OBJECT) $(RECORD_OBJECT) $(REGIONS_OBJECT): OBJECT_FLAGS = $(PIC_FLAGS)

$(SCENE): $(SCENE_OBJECT)
$(INSPECTOR): $(INSPECTOR_OBJECT)
$(SCENE_OBJECT) $(INSPECTOR_OBJECT): OBJECT_FLAGS = $(PIC_FLAGS) $(call package_cflags,jansson)
$(SCENE_OBJECT) $(INSPECTOR_OBJECT): | $(call need,jansson)
