# Line coverage of the runtime and of the generator, under all of the tests.

COVERAGE_FLOOR := 95
COVERED := $(BUILD)/coverage

.PHONY: coverage coverage-report

coverage: ## run every test, and fail if under 95% of the runtime's or the generator's lines ran
	rm -rf $(COVERED)
	+@$(MAKE) BUILD=$(COVERED) COVERAGE=1 check
	+@$(MAKE) BUILD=$(COVERED) COVERAGE=1 --keep-going coverage-report

ifneq ($(COVERAGE),)
.PHONY: coverage-runtime coverage-generator
coverage-report: coverage-runtime coverage-generator

# The build without threads defines the same functions on other lines, which gcovr cannot merge.
coverage-runtime: | $(call need,gcovr)
	$(Q)rm -f $(OUT)/objects/tests/runtime/test_no_threads.gc*
	$(Q)gcovr --root . --filter runtime/ --fail-under-line $(COVERAGE_FLOOR) $(OUT)

coverage-generator:
	$(Q)$(PYTHON) -m coverage combine --quiet --append
	$(Q)$(PYTHON) -m coverage report --show-missing --skip-covered --precision 1 --fail-under $(COVERAGE_FLOOR)
endif
