# The tests. They are found by wildcard, so a new file needs no edit here.

UNITS := $(basename $(wildcard tests/runtime/test_*.c))
STARTER := $(call folders_with,examples/starter/expected.txt examples/starter/test_*.c)
CHECKED_EXAMPLES := $(filter-out $(STARTER),$(call folders_with,examples/*/expected.txt examples/*/test_*.c))
STARTER_ADVICE := examples/starter/test_*.c are written for schema/: change them with it, or delete them.
# `make check-package` runs tests/python, and `make check-page` tests/browser.
PYTEST_FOLDERS := $(filter-out tests/python tests/browser,$(call folders_with,tests/*/test_*.py tests/*/*/test_*.py))
PYTEST := $(MEASURED_PYTHON) -m pytest

.PHONY: check check-starter check-weft check-c check-python check-page suite

# ---- `make check` ----

FAILURES := $(BUILD)/failures
# MFLAGS has a j if the user gave -j. Older makes put it there only for recipes.
CHECK_FLAGS = --keep-going $(if $(findstring j,$(MFLAGS)),,-j$(JOBS))

# $(call check_part,PART) runs check-PART. The file $(FAILURES)/PART is there afterwards only if that failed.
check_part = $(MAKE) $(CHECK_FLAGS) WEFT_FAILURES=$(FAILURES)/$(1) check-$(1) || touch $(FAILURES)/$(1)
verdict = $$(if [ -e $(FAILURES)/$(1) ]; then echo FAILED; else echo passed; fi)
STARTER_VERDICT = $(if $(STARTER),$(call verdict,starter),has no tests)

# The starter is the user's to change, so its result comes first. Neither part's failure stops the other.
check: ## run every test on every core, the starter's first
	+@rm -rf $(FAILURES) && mkdir -p $(FAILURES)
	@echo "=== The starter (schema/ and examples/starter/)"
	+@$(call check_part,starter)
	@echo "=== The starter $(STARTER_VERDICT). Weft's own tests follow; \`make suite NAME=starter\` leaves them out."
	+@$(call check_part,weft)
	@[ ! -e $(FAILURES)/weft ] || sed 's/^/failed: make /' $(FAILURES)/weft | sort
	@echo "=== The starter $(STARTER_VERDICT). Weft's own tests $(call verdict,weft)."
	@[ ! -e $(FAILURES)/starter ] && [ ! -e $(FAILURES)/weft ]

check-starter: $(STARTER:%=check/%)
	@:

# Make starts jobs in this order. The long ones come first, and the many short ones of the C tests fill the cores last.
check-weft: $(TEST_RUNTIME) check-python check-c
	@:

# ---- The C tests ----

check-c: $(addprefix check/,$(SUITES) $(CHECKED_EXAMPLES) $(UNITS)) ## run the C tests and the examples
ifndef WEFT_FAILURES
check-c: check-starter
endif

NAMED := $(filter tests/suites/$(NAME) tests/runtime/test_$(NAME) examples/$(NAME),$\
    $(UNITS) $(SUITES) $(CHECKED_EXAMPLES) $(STARTER))
suite: $(NAMED:%=check/%) ## NAME=x: run only tests/suites/x, tests/runtime/test_x.c or examples/x
	$(if $(NAMED),@:,$(error no suite, runtime test or checked example is named '$(NAME)'))

$(STARTER:%=check/%): check/%: $(STARTER_RUNTIME) $(SUPPORT) FORCE | $(call need,generator)
	+@$(call in_folder,$*,check) || { echo '$(STARTER_ADVICE)' >&2; exit 1; }

$(addprefix check/,$(SUITES) $(CHECKED_EXAMPLES)): check/%: $(TEST_RUNTIME) $(SUPPORT) FORCE | $(call need,generator)
	+@$(call job,$@) $(call in_folder,$*,check)

$(UNITS:%=check/%): check/%: $(OUT)/% FORCE
	$(Q)$(call job,$@,TEST $*) $<

$(TEST_RUNTIME): $(TEST_RUNTIME_SOURCES:%.c=$(OUT)/objects/%_assertions.o)
$(OUT)/objects/runtime/scene/weft_scene_assertions.o: OBJECT_FLAGS = $(call package_cflags,jansson)
$(OUT)/objects/runtime/scene/weft_scene_assertions.o: | $(call need,jansson)
$(OUT)/objects/%_assertions.o: %.c $(FLAGS_FILE)
	$(call compile,$(ASSERTIONS) $(OBJECT_FLAGS))

$(OUT)/libweft_unoptimised.a: $(OUT)/objects/runtime/src/weft_unoptimised.o
$(OUT)/objects/%_unoptimised.o: %.c $(FLAGS_FILE)
	$(call compile,$(ASSERTIONS) $(UNOPTIMISED))

SUPPORT_OBJECTS := $(patsubst %.c,$(OUT)/objects/%.o,$(wildcard tests/support/*.c))
# These keep the optimiser, since a runtime test may include files of the runtime.
UNIT_FLAGS = $(ASSERTIONS) -Itests -Iruntime/src $(call package_cflags,check)

$(SUPPORT): $(SUPPORT_OBJECTS)
$(SUPPORT_OBJECTS) $(UNITS:%=$(OUT)/objects/%.o): OBJECT_FLAGS = $(UNIT_FLAGS)
$(SUPPORT_OBJECTS) $(UNITS:%=$(OUT)/objects/%.o): | $(call need,check)

$(UNITS:%=$(OUT)/%): $(OUT)/%: $(OUT)/objects/%.o $(SUPPORT) $(TEST_RUNTIME)
	@mkdir -p $(@D)
	$(call link,$(call package_libs,check))

# ---- The Python tests ----

# Each folder is a job, but for tests/build. Its files take longest, so each is a job, and they start first.
BUILD_TESTS := $(wildcard tests/build/test_*.py)
PYTEST_JOBS := $(BUILD_TESTS) $(filter-out tests/build,$(PYTEST_FOLDERS))

check-python: $(PYTEST_JOBS:%=pytest/%) ## run the tests of the generator and of the builds

$(PYTEST_JOBS:%=pytest/%): pytest/%: FORCE | $(call need,pytest check g++ clang)
	$(Q)$(call job,$@,PYTEST $*) $(PYTEST) -q $(or $(wildcard $*/test_*.py),$*)

pytest/tests/scenes pytest/tests/inspector: | $(call need,jansson)
pytest/tests/dev: | $(call need,ccache cmake jansson sdl2)
pytest/tests/suites/compatibility: | $(call need,gdb)

.PHONY: pytest/tests/build
pytest/tests/build: $(BUILD_TESTS:%=pytest/%)
BUILD_TOOLS := $(call need,cmake ninja git jansson i686 aarch64 ccache gdb)
$(BUILD_TESTS:%=pytest/%): | $(BUILD_TOOLS)

# A job that needs fewer tools would otherwise overtake the long ones while those are looked for.
ifdef WEFT_FAILURES
$(PYTEST_JOBS:%=pytest/%): | $(BUILD_TOOLS)
endif

# ---- The inspector's page, which `make check` leaves out since it takes a browser ----

check-page: | $(call need,browser ccache jansson) ## drive the inspector's page in Chromium
	$(Q)$(PYTEST) -q tests/browser
