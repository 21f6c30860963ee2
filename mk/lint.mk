# Formatting and static checks. generated/ is left alone: it is the generator's to lay out.

SOURCE_FOLDERS := $(wildcard bench codegen examples modules runtime tests tools)
FORMATTED = $(shell find $(SOURCE_FOLDERS) -type f \( -name '*.[ch]' -o -name '*.[ch]pp' \))
# weft.c only includes the others, each of which compiles alone.
TIDIED := $(filter-out runtime/src/weft.c,$(wildcard runtime/*/*.c runtime/*/*/*.c)) \
          $(wildcard tests/support/*.c tests/runtime/*.c)
TIDIED_FOLDERS := $(EXAMPLES) $(SUITES) tests/portability
LINTERS := .tools/conda/bin
PAGE := codegen/weft/dev/page
PAGE_LINTERS := .tools/page/node_modules/.bin
PRETTIER := $(PAGE_LINTERS)/prettier --print-width 120 --log-level warn '$(PAGE)/*.{js,ts,css,html}' tools/page/*.js

.PHONY: lint lint-format lint-python lint-page lint-tidy format format-page

lint: lint-format lint-python lint-page lint-tidy ## run the linters and type checkers of the C, the Python and the page

lint-format: | $(call need,clang-tools)
	$(call say,FORMAT,C)
	$(Q)clang-format --dry-run --Werror $(FORMATTED)

lint-python: | $(call need,linters)
	$(LINTERS)/ruff check
	$(LINTERS)/ruff format --check
	$(LINTERS)/mypy

$(call need,page-linters): tools/page/package-lock.json

lint-page: | $(call need,page-linters)
	$(PRETTIER) --check
	$(PAGE_LINTERS)/eslint --config tools/page/eslint.config.js $(PAGE)
	$(PAGE_LINTERS)/tsc --project tools/page

format-page: | $(call need,page-linters) ## lay out the inspector's page
	$(Q)$(PRETTIER) --write

lint-tidy: $(addprefix tidy/,$(TIDIED) $(TIDIED_FOLDERS))

$(TIDIED:%=tidy/%): tidy/%: % FORCE | $(call need,clang-tools check jansson)
	$(call tidy,$(UNIT_FLAGS) $(call package_cflags,jansson))

$(addprefix tidy/,$(TIDIED_FOLDERS)): tidy/%: FORCE | $(call need,clang-tools generator)
	+@$(call in_folder,$*,tidy)

format: | $(call need,clang-tools linters) ## lay out the C and the Python; FILES=... picks some
	$(if $(filter-out %.py,$(or $(FILES),all)),$(Q)clang-format -i $(filter-out %.py,$(or $(FILES),$(FORMATTED))))
	$(if $(filter %.py,$(or $(FILES),all.py)),$(Q)$(LINTERS)/ruff format $(filter %.py,$(FILES)))
