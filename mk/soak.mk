# The model test, for as long as you like. Check's timeout applies only to forked tests.

SECONDS ?= 60

.PHONY: soak

soak: ## SECONDS=n: check random operations against a model for that long on each kind of storage
	+@WEFT_SOAK_SECONDS=$(SECONDS) CK_FORK=no CK_RUN_CASE=memory_stays_flat_from_round_to_round \
	    $(MAKE) check/tests/suites/model
