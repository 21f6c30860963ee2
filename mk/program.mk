# Builds one folder that has a schema: an example or a suite. The top Makefile runs this once per folder and variant,
# after it has built the runtime, so that a fault in one schema stops nothing else. CONTRIBUTING.md lists the settings.
#
#   make -f mk/program.mk DIR=FOLDER [VARIANT=NAME] generate|program|run|dev|check|tidy

include mk/config.mk

ID := $(DIR)$(VARIANT:%=-%)

# A test is a folder of tests/, or an example that is being checked. The latter is built apart from what `make run` runs.
ifneq ($(filter tests/%,$(DIR))$(filter check,$(MAKECMDGOALS)),)
HERE := $(OUT)/tests/$(ID:tests/%=%)
LINKED_RUNTIME := $(if $(filter examples/starter,$(DIR)),$(STARTER_RUNTIME),$(TEST_RUNTIME))
TEST_FLAGS := $(ASSERTIONS) $(UNOPTIMISED)
else
HERE := $(OUT)/$(if $(WEFT_DEV),dev/)$(ID)
LINKED_RUNTIME := $(RUNTIME)
endif

SCHEMA := $(wildcard $(DIR)/schema.yaml $(DIR)/schema)
GENERATED := $(BUILD)/generated/$(ID)
STUBS := $(DIR)/systems
SETTINGS := $(wildcard $(DIR)/example.mk $(DIR)/suite.mk)
include $(SETTINGS)

GOALS := generate program run dev check tidy
.PHONY: $(GOALS)

ifneq ($(if $(VARIANT),,$(VARIANTS)),)

# A folder that lacks the ONLY_VARIANT runs its first instead.
$(GOALS): %: $(addprefix variant-,$(if $(ONLY_VARIANT),$(firstword $(filter $(ONLY_VARIANT),$(VARIANTS)) $(VARIANTS)),$(VARIANTS)))
variant-%: FORCE
	@$(call job,check/$(DIR) VARIANT=$*) $(MAKE) -f mk/program.mk VARIANT=$* $(MAKECMDGOALS)

else

# ---- Generating ----

ifdef VARIANT
VARIED := $(BUILD)/variants/$(ID)
VARIED_FILES := $(patsubst $(DIR)/%,$(VARIED)/%,$(shell find $(DIR) -name '*.yaml'))
EXTRA_CFLAGS += -DVARIANT='"$(VARIANT)"' -DVARIANT_$(shell echo $(VARIANT) | tr a-z A-Z)

$(VARIED_FILES): $(VARIED)/%: $(DIR)/%
	@mkdir -p $(@D)
	$(Q)sed -e 's/VARIANT/$(VARIANT)/g' -e 's/storage: fields/layout: fields/g' $< >$@
endif

# $(call add_schema,SCHEMA,OUT,STUBS,DEPFILE). The depfile is also the stamp: make remakes it before anything else, and
# then reads the new source list. A missing output forces that, but only on the first reading.
define add_schema
WEFT_SOURCES :=
WEFT_STUBS :=
WEFT_CXX_SOURCES :=
WEFT_CXX_STUBS :=
WEFT_OUTPUTS := sources.mk
-include $(2)/sources.mk
include $(4)
GENERATED_SOURCES += $$(addprefix $(2)/,$$(WEFT_SOURCES) $$(WEFT_CXX_SOURCES))
BODIES += $$(addprefix $(3)/,$$(WEFT_STUBS) $$(WEFT_CXX_STUBS))
INCLUDES += -I$(2)
expected := $$(WEFT_OUTPUTS:%=$(2)/%) $$(addprefix $(3)/,$$(WEFT_STUBS) $$(WEFT_CXX_STUBS))
missing := $$(if $(MAKE_RESTARTS),,$$(filter-out $$(wildcard $$(expected)),$$(expected)))

$(4): $(1) $(VARIED_FILES) $(SETTINGS) $$(if $$(missing),FORCE) | $(call need,generator)
	$(call say,WEFT,$(1))
	$(Q)$(WEFT) generate $(1) --out $(2) --stubs $(3) --depfile $$@
STAMPS += $(4)
endef

varied = $(if $(VARIANT),$(patsubst $(DIR)/%,$(VARIED)/%,$(1)),$(1))
GENERATED_SOURCES :=
BODIES :=
INCLUDES := -I$(DIR)
STAMPS :=
$(eval $(call add_schema,$(call varied,$(SCHEMA)),$(GENERATED),$(STUBS),$(BUILD)/generated/$(ID).d))
$(foreach part,$(PARTS),$(eval $(call add_schema,$(call varied,$(DIR)/$(part)/schema.yaml),$\
    $(BUILD)/generated/$(ID)-$(part),$(DIR)/$(part)/systems,$(BUILD)/generated/$(ID)-$(part).d)))

generate: $(STAMPS)
	@:

# ---- Compiling ----

MAIN := $(wildcard $(DIR)/main.c)
TESTS := $(wildcard $(DIR)/test_*.c)
OWN := $(filter-out $(MAIN) $(TESTS),$(wildcard $(DIR)/*.c))
ALREADY_LINKED := $(if $(filter $(TEST_RUNTIME),$(LINKED_RUNTIME)),$(TEST_RUNTIME_SOURCES))
COMMON := $(GENERATED_SOURCES) $(BODIES) $(OWN) $(filter-out $(ALREADY_LINKED),$(EXTRA_SOURCES))
PROGRAM := $(HERE)/$(notdir $(DIR))
TESTER := $(HERE)/tests

ALL_PACKAGES := $(PACKAGES) $(NEEDS) $(if $(TESTS),check)
PROGRAM_FLAGS = $(INCLUDES) -Itests $(call package_cflags,$(PACKAGES)) $(TEST_FLAGS) $(EXTRA_CFLAGS)
objects = $(patsubst %.cpp,$(HERE)/objects/%.cpp.o,$(1:%.c=$(HERE)/objects/%.o))

$(call objects,$(TESTS)) $(TESTS:%=tidy-%): PROGRAM_FLAGS += $(call package_cflags,check)
$(call objects,$(TESTS)): | $(call need,check)
$(call objects,$(BODIES)): PROGRAM_FLAGS += $(if $(DEBUG),$(DEBUG_BODY_FLAGS) $(if $(filter $(DEBUG),$(basename $(<F))),-O0))

$(HERE)/objects/%.o: %.c $(FLAGS_FILE) $(SETTINGS) | $(STAMPS) $(call need,$(PACKAGES) $(NEEDS))
	$(call compile,$(PROGRAM_FLAGS))

$(HERE)/objects/%.cpp.o: %.cpp $(FLAGS_FILE) $(SETTINGS) | $(STAMPS) $(call need,$(PACKAGES) g++)
	$(call compile_cxx,$(PROGRAM_FLAGS))

ifndef WEFT_DEV
$(PROGRAM): $(call objects,$(MAIN) $(COMMON)) $(LINKED_RUNTIME)
	$(call link,$(call package_libs,$(PACKAGES)) $(EXTRA_LDLIBS))
else
# `weft dev` sets WEFT_DEV. The program then has the inspector, and loads the bodies from a library that can be swapped.
SWAPPED := $(call objects,$(GENERATED_SOURCES) $(BODIES))
DEV_LDFLAGS = -rdynamic -Wl,--no-as-needed,-rpath,'$$ORIGIN' -L$(HERE) -lbodies -ldl
LIBRARY_LDFLAGS := -shared -Wl,-Bsymbolic-functions
PROGRAM_FLAGS += -g -DWEFT_INSPECTOR
$(SWAPPED): PROGRAM_FLAGS += -fPIC

$(PROGRAM): $(filter-out $(SWAPPED),$(call objects,$(MAIN) $(COMMON))) $(DEV_LIBRARIES) | $(HERE)/libbodies.so
	$(call link,$(DEV_LDFLAGS) $(call package_libs,$(PACKAGES) jansson) $(EXTRA_LDLIBS))

$(HERE)/libbodies.so: $(SWAPPED)
	$(call link,$(LIBRARY_LDFLAGS))
endif

$(TESTER): $(call objects,$(TESTS) $(COMMON)) $(SUPPORT) $(LINKED_RUNTIME)
	$(call link,$(call package_libs,$(PACKAGES) check) $(EXTRA_LDLIBS))

# With RANKS, a folder that has MPI_SOURCES gives a program for each MPI. Only those sources are compiled again.
ifneq ($(and $(RANKS),$(MPI_SOURCES)),)
PROGRAM := $(PROGRAM)-$(MPI)
LAUNCHER := tools/mpirun $(MPI) '$(RANKS)'
MPI_OBJECTS := $(MPI_SOURCES:%.c=$(HERE)/$(MPI)/%.o)

$(MPI_OBJECTS): $(HERE)/$(MPI)/%.o: %.c $(FLAGS_FILE) $(SETTINGS) | $(STAMPS) $(call need,$(MPI_PACKAGE))
	$(call compile,$(PROGRAM_FLAGS) $(MPI_FLAGS))

$(PROGRAM): $(MPI_OBJECTS) $(call objects,$(MAIN) $(filter-out $(MPI_SOURCES),$(COMMON))) $(LINKED_RUNTIME)
	$(call link,$(call package_libs,$(PACKAGES) $(MPI_PACKAGE)) $(EXTRA_LDLIBS))

-include $(MPI_OBJECTS:.o=.d)
endif

-include $(patsubst %.o,%.d,$(call objects,$(MAIN) $(TESTS) $(COMMON)))

program: $(STAMPS) $(if $(MAIN)$(MPI_OBJECTS),$(PROGRAM))
	@:

# ---- Running, from the top of the checkout ----

DEV_BUILD = $(MAKE) --jobs=$(JOBS) -f mk/program.mk DIR=$(DIR) program

run: $(PROGRAM)
	$(Q)$(LAUNCHER) $(PROGRAM) $(ARGS)

dev: | $(call need,$(PACKAGES) $(NEEDS))
	$(Q)exec env $(WEFT) dev $(SCHEMA:%=--schema %) --watch $(DIR) --recordings $(BUILD)/recordings/$(notdir $(DIR)) \
	    --build '$(DEV_BUILD)' $(OPTIONS) -- $(OUT)/dev/$(ID)/$(notdir $(DIR)) $(ARGS)

.PHONY: check-output check-tests
check: $(if $(wildcard $(DIR)/expected.txt),check-output) $(if $(TESTS),check-tests)
	@:

check-output: $(PROGRAM)
	$(call say,RUN,$(ID))
	$(Q)$(CHECK_ENV) $(PROGRAM) $(CHECK_ARGS) >$(HERE)/output.txt
	$(Q)diff -u $(DIR)/expected.txt $(HERE)/output.txt

check-tests: $(TESTER)
	$(call say,TEST,$(ID))
	$(Q)$(CHECK_ENV) $(TESTER)

TIDY_GOALS := $(addprefix tidy-,$(MAIN) $(TESTS) $(OWN) $(filter %.c,$(BODIES)) $(EXTRA_TIDIED))

# Variants differ too little to be worth linting each.
ifeq ($(VARIANT),$(firstword $(VARIANTS)))
tidy: $(TIDY_GOALS)
endif
tidy:
	@:

$(TIDY_GOALS): tidy-%: % FORCE | $(STAMPS) $(call need,$(ALL_PACKAGES))
	$(call tidy,$(PROGRAM_FLAGS))

endif
