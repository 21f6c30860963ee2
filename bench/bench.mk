# `make bench` builds every contender, then lets bench/driver time them. docs/performance.md has the method.
#
#   ONLY=frame     only the rows whose name has this word
#   ROUNDS=5       how often each contender runs at least
#   FLECS=PREFIX   an installed Flecs that the compiler does not find by itself

BENCH := $(BUILD)/bench
NATIVE := -O3 -march=native -DNDEBUG

bench_cc_native := $(CC) $(NATIVE)
bench_cc_gcc := gcc -O3
bench_cc_clang := clang -O3
bench_cc_debug := $(CC) -g $(DEBUG_BODY_FLAGS)
bench_runtime_debug := $(DEBUG_RUNTIME_FLAGS)

BENCH_SCHEMAS := $(filter-out data,$(basename $(notdir $(wildcard bench/weft/*.yaml)))) frame-fields
BENCH_HOST := bench/harness.c $(wildcard bench/weft/*.c)
BENCH_INPUTS := $(wildcard bench/*.[ch] bench/weft/*.[ch] bench/weft/systems/*.c)
# A model is a folder of bench/models/. Its peers are bench/peers/plain/NAME.c, and perhaps bench/peers/flecs/NAME.c.
MODELS := $(patsubst bench/models/%/schema.yaml,%,$(wildcard bench/models/*/schema.yaml))
FLECS_MODELS := $(patsubst bench/peers/flecs/%.c,$(BENCH)/models/%/flecs,$(wildcard bench/peers/flecs/*.c))
model_programs = $(foreach m,$(MODELS),$(1)/models/$(m)/weft $(1)/models/$(m)/plain)
GENERATOR_FILES := $(shell find codegen modules -type f ! -name '*.pyc')
# The driver runs on the tests' Python, since it needs a later one than the generator does.
BENCH_DRIVER := PYTHONPATH=codegen:bench $(PYTHON) -m driver

FLECS_FLAGS = $(if $(FLECS),-isystem $(FLECS)/include -L$(FLECS)/lib -Wl$(comma)-rpath$(comma)$(FLECS)/lib)
comma := ,
HAVE_FLECS = $(shell echo | $(CC) $(FLECS_FLAGS) -E -include flecs.h - >/dev/null 2>&1 && echo yes)

.PHONY: bench bench-programs check-bench tidy/bench
.SECONDARY: $(BENCH_SCHEMAS:%=$(BENCH)/generated/%.d) $(foreach b,native gcc clang debug,$(BENCH)/$(b)/weft.o)

bench: | $(call need,pytest jansson sdl2) ## time Weft against plain arrays, EnTT and an installed Flecs; ONLY=word picks rows
	+@$(MAKE) bench-programs $(if $(HAVE_FLECS),$(BENCH)/flecs $(BENCH)/flecs_links $(FLECS_MODELS))
	$(Q)$(BENCH_DRIVER) --programs $(BENCH) $(if $(HAVE_FLECS),--with-flecs) \
	    $(ONLY:%=--only %) $(ROUNDS:%=--rounds %)

bench-programs: $(BENCH_SCHEMAS:%=$(BENCH)/native/%) $(BENCH)/grid $(BENCH)/state $(BENCH)/arrays $(BENCH)/entt \
                $(BENCH)/links $(BENCH)/regions $(call model_programs,$(BENCH)) \
                $(foreach b,gcc clang debug,$(addprefix $(BENCH)/$(b)/,iterate frame frame-fields churn))
	@:

# The checksums are a test, so their programs are built as tests are.
CHECKED_BENCH := $(OUT)/tests/bench

check-weft: check-bench
check-bench: $(addprefix $(CHECKED_BENCH)/,$(BENCH_SCHEMAS) links) $(call model_programs,$(CHECKED_BENCH)) | $(call need,pytest)
	$(Q)$(call job,$@,TEST bench) env $(BENCH_DRIVER) --programs $(dir $(CHECKED_BENCH)) --verify $(notdir $(CHECKED_BENCH))

# Each schema uses only some of the shared declarations, so warnings are shown only beside an error.
$(BENCH)/generated/%.d: $(wildcard bench/weft/*.yaml) $(GENERATOR_FILES) | $(call need,generator)
	$(call say,WEFT,bench/weft/$*)
	@mkdir -p $(@D)
	$(Q)sed 's/layout: struct/layout: $(if $(filter %-fields,$*),fields,struct)/' bench/weft/data.yaml >$(@D)/$*-data.yaml
	$(Q)report=$$($(WEFT) generate $(@D)/$*-data.yaml bench/weft/$(*:-fields=).yaml --out $(@D)/$* \
	    --stubs bench/weft/systems --depfile $@ 2>&1) || { echo "$$report"; exit 1; }

$(BENCH)/%/weft.o: $(wildcard runtime/src/*.c runtime/src/*/*.[ch] runtime/include/*.h runtime/include/*/*.h)
	$(call say,CC,runtime/src/weft.c ($*))
	@mkdir -p $(@D)
	$(Q)$(bench_cc_$*) $(bench_runtime_$*) $(LANGUAGE_FLAGS) -c runtime/src/weft.c -o $@

# $(call bench_build,FOLDER,COMPILER WITH ITS FLAGS,RUNTIME)
define bench_build
$(1)/%: $(BENCH)/generated/%.d $(3) $(BENCH_INPUTS)
	$$(call say,CC,$$@)
	@mkdir -p $$(@D)
	$(Q)$(2) -Ibench -I$(BENCH)/generated/$$* $(BENCH_HOST) \
	    $(BENCH)/generated/$$*/*.c $$$$(ls $(BENCH)/generated/$$*/bench/systems | sed 's|\(.*\)h|bench/weft/systems/\1c|') \
	    $(3) -lm -o $$@
endef
$(foreach b,native gcc clang debug,$\
    $(eval $(call bench_build,$(BENCH)/$(b),$(bench_cc_$(b)) $(LANGUAGE_FLAGS) $(WARNINGS),$(BENCH)/$(b)/weft.o)))
$(eval $(call bench_build,$(CHECKED_BENCH),$$(CC) $$(ALL_CFLAGS) $$(LDFLAGS) $(UNOPTIMISED),$(TEST_RUNTIME)))

$(BENCH)/generated/grid/sources.mk: bench/grid/schema.yaml $(GENERATOR_FILES) | $(call need,generator)
	$(call say,WEFT,$<)
	$(Q)$(WEFT) generate $< --out $(@D) --stubs bench/grid && touch $@

$(BENCH)/grid: bench/grid/grid.c $(BENCH)/generated/grid/sources.mk $(BENCH)/native/weft.o $(BENCH)/harness.o
	$(call say,CC,$@)
	$(Q)$(bench_cc_native) $(LANGUAGE_FLAGS) $(WARNINGS) -Ibench -I$(BENCH)/generated/grid $< \
	    $(BENCH)/generated/grid/*.c $(filter %.o,$^) -lm -o $@

$(BENCH)/generated/state/sources.mk: bench/state/schema.yaml $(GENERATOR_FILES) | $(call need,generator)
	$(call say,WEFT,$<)
	$(Q)$(WEFT) generate $< --out $(@D) --stubs bench/state/systems && touch $@

STATE_SOURCES := bench/state/state.c bench/state/systems/move.c
STATE_FLAGS = $(LANGUAGE_FLAGS) -Ibench -I$(BENCH)/generated/state $(call package_cflags,jansson)

$(BENCH)/state: $(STATE_SOURCES) $(wildcard runtime/scene/*) $(BENCH)/generated/state/sources.mk $(BENCH)/native/weft.o \
                $(BENCH)/harness.o | $(call need,jansson)
	$(call say,CC,$@)
	$(Q)$(bench_cc_native) $(STATE_FLAGS) $(WARNINGS) $(STATE_SOURCES) runtime/scene/weft_scene.c \
	    $(BENCH)/generated/state/*.c $(filter %.o,$^) $(call package_libs,jansson) -lm -o $@

lint-tidy: tidy/bench/state
tidy/bench/state: $(BENCH)/generated/state/sources.mk FORCE | $(call need,clang-tools jansson)
	$(call say,TIDY,bench/state)
	$(Q)report=$$(clang-tidy --quiet $(STATE_SOURCES) -- $(STATE_FLAGS) 2>&1) || { echo "$$report"; exit 1; }

$(BENCH)/generated/links/sources.mk: bench/links/schema.yaml $(GENERATOR_FILES) | $(call need,generator)
	$(call say,WEFT,$<)
	$(Q)$(WEFT) generate $< --out $(@D) --stubs bench/links/systems && touch $@

LINKS_SOURCES := bench/harness.c $(wildcard bench/links/*.c bench/links/systems/*.c)
LINKS_INPUTS := $(LINKS_SOURCES) bench/harness.h bench/links/rules.h $(BENCH)/generated/links/sources.mk
LINKS_FLAGS := -Ibench -I$(BENCH)/generated/links

$(BENCH)/links: $(LINKS_INPUTS) $(BENCH)/native/weft.o
	$(call say,CC,$@)
	$(Q)$(bench_cc_native) $(LANGUAGE_FLAGS) $(WARNINGS) $(LINKS_FLAGS) $(LINKS_SOURCES) $(BENCH)/generated/links/*.c \
	    $(BENCH)/native/weft.o -lm -o $@

$(CHECKED_BENCH)/links: $(LINKS_INPUTS) $(TEST_RUNTIME)
	$(call say,CC,$@)
	@mkdir -p $(@D)
	$(Q)$(CC) $(ALL_CFLAGS) $(LDFLAGS) $(UNOPTIMISED) $(LINKS_FLAGS) $(LINKS_SOURCES) $(BENCH)/generated/links/*.c \
	    $(TEST_RUNTIME) -lm -o $@

lint-tidy: tidy/bench/links
tidy/bench/links: $(BENCH)/generated/links/sources.mk FORCE | $(call need,clang-tools)
	$(call say,TIDY,bench/links)
	$(Q)report=$$(clang-tidy --quiet $(LINKS_SOURCES) -- $(LANGUAGE_FLAGS) $(LINKS_FLAGS) 2>&1) || { echo "$$report"; exit 1; }

include bench/inspector/inspector.mk

$(BENCH)/generated/regions/sources.mk: examples/regions/schema.yaml $(GENERATOR_FILES) | $(call need,generator)
	$(call say,WEFT,$<)
	$(Q)$(WEFT) generate $< --out $(@D) --stubs bench/models/flock/systems && touch $@

REGIONS_SOURCES := bench/regions/main.c examples/regions/flock.c $(wildcard bench/models/flock/systems/*.c) \
                   runtime/group/weft_group.c runtime/regions/weft_regions.c
REGIONS_FLAGS := $(LANGUAGE_FLAGS) -Iexamples/regions -Ibench/models/flock/systems -I$(BENCH)/generated/regions

$(BENCH)/regions: $(REGIONS_SOURCES) $(wildcard runtime/regions/* examples/regions/*.h) \
                  $(BENCH)/generated/regions/sources.mk $(BENCH)/native/weft.o | $(call need,ompi-c)
	$(call say,CC,$@)
	$(Q)$(bench_cc_native) $(REGIONS_FLAGS) $(WARNINGS) -DWEFT_MPI $(call package_cflags,ompi-c) $(REGIONS_SOURCES) \
	    $(BENCH)/generated/regions/*.c $(filter %.o,$^) $(call package_libs,ompi-c) -lm -o $@

lint-tidy: tidy/bench/regions
tidy/bench/regions: bench/regions/main.c FORCE | $(call need,clang-tools)
	$(call tidy,-Iexamples/regions)

# The peers may fuse multiplications and additions, which Weft's own flags forbid.
PEER_INPUTS := $(BENCH)/harness.o bench/harness.h bench/peers/components.h

$(BENCH)/harness.o: bench/harness.c bench/harness.h
	@mkdir -p $(@D)
	$(Q)$(CC) $(NATIVE) -c $< -o $@

$(BENCH)/arrays: bench/peers/arrays.c $(PEER_INPUTS)
	$(call say,CC,$<)
	$(Q)$(CC) $(NATIVE) $(WARNINGS) $< $(BENCH)/harness.o -lm -o $@

$(BENCH)/entt: bench/peers/entt.cpp $(PEER_INPUTS) | $(call need,entt g++ clang)
	$(call say,CXX,$<)
	$(Q)$(CXX) -std=c++20 $(NATIVE) -Wall -Wextra -isystem .tools/conda/include $< $(BENCH)/harness.o -o $@

$(BENCH)/flecs: bench/peers/flecs_peer.c $(PEER_INPUTS)
	$(call say,CC,$<)
	$(Q)$(CC) $(NATIVE) -Wall $(FLECS_FLAGS) $< $(BENCH)/harness.o -lflecs -pthread -lm -o $@

$(BENCH)/flecs_links: bench/peers/flecs_links.c bench/links/rules.h $(PEER_INPUTS)
	$(call say,CC,$<)
	$(Q)$(CC) $(NATIVE) -Wall $(FLECS_FLAGS) $< $(BENCH)/harness.o -lflecs -pthread -lm -o $@

GROUP_SOURCE := runtime/group/weft_group.c

# $(call model_build,MODEL,FOLDER,COMPILER WITH ITS FLAGS,RUNTIME,THE SAME FOR PLAIN C)
define model_build
$(2)/models/$(1)/weft: $(BENCH)/models/$(1)/gen/sources.mk $(4) $(wildcard bench/models/$(1)/*.[ch] bench/models/$(1)/systems/*)
	$$(call say,CC,$$@)
	@mkdir -p $$(@D)
	$(Q)$(3) -I$$(<D) $$(<D)/*.c $$(filter %.c,$$^) $$(filter %.o %.a,$$^) -lm -o $$@

$(2)/models/$(1)/plain: bench/peers/plain/$(1).c
	$$(call say,CC,$$<)
	@mkdir -p $$(@D)
	$(Q)$(5) $$< -lm -o $$@
endef
$(foreach m,$(MODELS),$\
    $(eval $(call model_build,$(m),$(BENCH),$(bench_cc_native) $(LANGUAGE_FLAGS) $(WARNINGS),$(BENCH)/native/weft.o $(GROUP_SOURCE),$\
        $(bench_cc_native)))$\
    $(eval $(call model_build,$(m),$(CHECKED_BENCH),$$(CC) $$(ALL_CFLAGS) $$(LDFLAGS) $(UNOPTIMISED),$(TEST_RUNTIME),$(CC))))

$(BENCH)/models/%/gen/sources.mk: bench/models/%/schema.yaml $(GENERATOR_FILES) | $(call need,generator)
	$(call say,WEFT,$<)
	$(Q)$(WEFT) generate $< --out $(@D) --stubs $(<D)/systems && touch $@

$(BENCH)/models/%/flecs: bench/peers/flecs/%.c bench/peers/plain/%.c
	$(call say,CC,$<)
	@mkdir -p $(@D)
	$(Q)$(CC) $(NATIVE) -Wall $(FLECS_FLAGS) $< -lflecs -pthread -lm -o $@

# The same bodies and flags as a Python package, and a script that starts its host like any other contender.
bench-programs: $(BENCH)/models/arcade/python
$(BENCH)/models/arcade/python: $(BENCH)/models/arcade/weft $(shell find runtime/python -type f) | $(call need,python-package)
	$(Q)CC='$(CC)' CFLAGS='$(NATIVE)' $(PACKAGE_WEFT) python bench/models/arcade/schema.yaml \
	    --stubs bench/models/arcade/systems --name arcade --out $(@D)/package
	$(Q)printf '#!/bin/sh\nPYTHONPATH=%s exec %s bench/python/arcade_steps.py "$$@"\n' $(@D)/package $(PACKAGE_PYTHON) >$@
	$(Q)chmod +x $@

lint-tidy: tidy/bench $(MODELS:%=tidy/bench/models/%)
$(MODELS:%=tidy/bench/models/%): tidy/bench/models/%: bench/models/%/main.c $(BENCH)/models/%/gen/sources.mk FORCE \
        | $(call need,clang-tools)
	$(call say,TIDY,$(<D))
	$(Q)report=$$(clang-tidy --quiet $< $(<D)/systems/*.c -- $(LANGUAGE_FLAGS) -I$(BENCH)/models/$*/gen 2>&1) || \
	    { echo "$$report"; exit 1; }

tidy/bench: $(BENCH_SCHEMAS:%=$(BENCH)/generated/%.d) $(BENCH)/generated/grid/sources.mk | $(call need,clang-tools)
	$(call say,TIDY,bench)
	$(Q)report=$$(clang-tidy --quiet $(BENCH_HOST) bench/peers/arrays.c bench/grid/grid.c bench/weft/systems/*.c \
	    -- $(LANGUAGE_FLAGS) -Ibench $(patsubst %,-I$(BENCH)/generated/%,$(BENCH_SCHEMAS) grid) 2>&1) || { echo "$$report"; exit 1; }

include bench/record/record.mk
