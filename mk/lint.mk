# Formatting and static checks. generated/ is left alone: it is the generator's to lay out.

SOURCE_FOLDERS := $(wildcard bench codegen examples modules runtime tests tools)
FORMATTED = $(shell find $(SOURCE_FOLDERS) -type f \( -name '*.[ch]' -o -name '*.[ch]pp' \))
# weft.c only includes the others, each of which compiles alone.
TIDIED := $(filter-out runtime/src/weft.c,$(wildcard runtime/*/*.c runtime/*/*/*.c)) \
          $(wildcard tests/support/*.c tests/runtime/*.c)
TIDIED_FOLDERS := $(EXAMPLES) $(SUITES) tests/portability
LINTERS := .tools/conda/bin

.PHONY: lint lint-format lint-python lint-tidy format

lint: lint-format lint-python lint-tidy ## run clang-format, clang-tidy, ruff and mypy

lint-format: | $(call need,clang-tools)
	$(call say,FORMAT,C)
	$(Q)clang-format --dry-run --Werror $(FORMATTED)

lint-python: | $(call need,linters)
	$(LINTERS)/ruff check
	$(LINTERS)/ruff format --check
	$(LINTERS)/mypy

lint-tidy: $(addprefix tidy/,$(TIDIED) $(TIDIED_FOLDERS))

$(TIDIED:%=tidy/%): tidy/%: % FORCE | $(call need,clang-tools check jansson)
	$(call tidy,$(UNIT_FLAGS) $(call package_cflags,jansson))

$(addprefix tidy/,$(TIDIED_FOLDERS)): tidy/%: FORCE | $(call need,clang-tools generator)
	+@$(call in_folder,$*,tidy)

format: | $(call need,clang-tools linters) ## lay out the C and the Python; FILES=... picks some
	$(if $(filter-out %.py,$(or $(FILES),all)),$(Q)clang-format -i $(filter-out %.py,$(or $(FILES),$(FORMATTED))))
	$(if $(filter %.py,$(or $(FILES),all.py)),$(Q)$(LINTERS)/ruff format $(filter %.py,$(FILES)))
