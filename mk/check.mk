# The tests. They are found by wildcard, so a new file needs no edit here.

UNITS := $(basename $(wildcard tests/runtime/test_*.c))
# The starter is the user's to change, so it goes last: a fault there hides none of Weft's own results.
STARTER := $(call folders_with,examples/starter/expected.txt examples/starter/test_*.c)
CHECKED_EXAMPLES := $(filter-out $(STARTER),$(call folders_with,examples/*/expected.txt examples/*/test_*.c)) $(STARTER)
STARTER_ADVICE := examples/starter/test_*.c are written for schema/: change them with it, or delete them.
PYTEST_FOLDERS := $(call folders_with,tests/*/test_*.py tests/*/*/test_*.py)
PYTEST := $(MEASURED_PYTHON) -m pytest

.PHONY: check check-c check-python suite

check: check-python check-c ## run every test

check-c: $(addprefix check/,$(UNITS) $(SUITES) $(CHECKED_EXAMPLES)) ## run the C tests and the examples

check-python: $(PYTEST_FOLDERS:%=pytest/%) ## run the tests of the generator and of the builds

NAMED := $(filter tests/suites/$(NAME) tests/runtime/test_$(NAME) examples/$(NAME),$(UNITS) $(SUITES) $(CHECKED_EXAMPLES))
suite: $(NAMED:%=check/%) ## NAME=x: run only tests/suites/x, tests/runtime/test_x.c or examples/x
	$(if $(NAMED),@:,$(error no suite, runtime test or checked example is named '$(NAME)'))

$(addprefix check/,$(SUITES) $(CHECKED_EXAMPLES)): check/%: $(TEST_RUNTIME) $(SUPPORT) FORCE | $(call need,generator)
	+@$(call in_folder,$*,check) $(if $(filter $*,$(STARTER)),|| { echo '$(STARTER_ADVICE)' >&2; exit 1; })

$(UNITS:%=check/%): check/%: $(OUT)/% FORCE
	$(call say,TEST,$*)
	$(Q)$<

# One run per folder, so that `make -j` spreads them over the cores.
$(PYTEST_FOLDERS:%=pytest/%): pytest/%: FORCE | $(call need,pytest check g++ clang)
	$(call say,PYTEST,$*)
	$(Q)$(PYTEST) -q $(wildcard $*/test_*.py)

SUPPORT_OBJECTS := $(patsubst %.c,$(OUT)/objects/%.o,$(wildcard tests/support/*.c))
UNIT_FLAGS = $(ASSERTIONS) -Itests -Iruntime/src $(call package_cflags,check)

$(SUPPORT): $(SUPPORT_OBJECTS)
$(SUPPORT_OBJECTS) $(UNITS:%=$(OUT)/objects/%.o): OBJECT_FLAGS = $(UNIT_FLAGS)
$(SUPPORT_OBJECTS) $(UNITS:%=$(OUT)/objects/%.o): | $(call need,check)

$(UNITS:%=$(OUT)/%): $(OUT)/%: $(OUT)/objects/%.o $(SUPPORT) $(TEST_RUNTIME)
	@mkdir -p $(@D)
	$(call link,$(call package_libs,check))

pytest/tests/build: | $(call need,cmake ninja git jansson i686 aarch64)
