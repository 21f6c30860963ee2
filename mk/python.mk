# The Python package: its tests and its examples, on an interpreter that has NumPy and the rest.

PACKAGE_PYTHON := .tools/python/bin/python
PACKAGE_WEFT := PYTHONPATH=codegen $(PACKAGE_PYTHON) -m weft
PACKAGE_PIP := $(PACKAGE_PYTHON) -m pip --quiet --disable-pip-version-check
PACKAGES_OUT := $(BUILD)/packages
PACKAGE_INPUTS := $(shell find codegen runtime -type f ! -name '*.pyc')

.PHONY: check-package sweep learn

check-package: | $(call need,python-package g++) ## test the packages that `weft python` builds
	$(PACKAGE_PYTHON) -m pytest -q tests/python

sweep: $(PACKAGES_OUT)/herd.installed ## sweep the herd's parameters from Python, into a table and a plot
	$(Q)PYTHONPATH=$(PACKAGES_OUT)/site $(PACKAGE_PYTHON) examples/python/sweep.py --plot $(BUILD)/sweep.png $(ARGS)

learn: $(PACKAGES_OUT)/arcade.installed ## train a policy for the arcade game from Python, and plot its reward
	$(Q)PYTHONPATH=$(PACKAGES_OUT)/site $(PACKAGE_PYTHON) examples/python/learn.py --plot $(BUILD)/learn.png $(ARGS)

# $(call model_package,MODEL) is the rule that builds a model of the benchmark as a wheel, and installs it.
define model_package
$(PACKAGES_OUT)/$(1).installed: $(PACKAGE_INPUTS) $(wildcard bench/models/$(1)/schema.yaml bench/models/$(1)/systems/*) \
        | $(call need,python-package)
	$$(call say,WHEEL,$(1))
	$(Q)$(PACKAGE_WEFT) python bench/models/$(1)/schema.yaml --stubs bench/models/$(1)/systems --name $(1) \
	    --out $(PACKAGES_OUT)/$(1) --no-build
	$(Q)$(PACKAGE_PIP) install --no-index --no-deps --no-build-isolation --root-user-action ignore --upgrade \
	    --target $(PACKAGES_OUT)/site $(abspath $(PACKAGES_OUT))/$(1)
	@touch $$@
endef
$(foreach model,herd arcade,$(eval $(call model_package,$(model))))
