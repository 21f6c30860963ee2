# Weft's build. `make help` lists the targets, from the `##` comments here and in mk/.

.DEFAULT_GOAL := all
include mk/config.mk

folders_with = $(sort $(patsubst %/,%,$(dir $(wildcard $(1)))))
EXAMPLES := $(call folders_with,$(addprefix examples/*/,schema.yaml schema example.mk))
SUITES := $(call folders_with,tests/suites/*/test_*.c)
NAMED_EXAMPLE = $(or $(filter examples/$(or $(NAME),starter),$(EXAMPLES)),$\
    $(error no example is named '$(NAME)'; there are $(notdir $(EXAMPLES))))

# $(call in_folder,FOLDER,GOAL) is the recipe that builds an example or a suite.
in_folder = $(MAKE) -f mk/program.mk DIR=$(1) $(2)

.PHONY: all run dev generate check-generated examples clean help

all: program/examples/starter ## build the runtime and the starter

run: $(RUNTIME) ## build and run the starter; NAME=x picks another example, ARGS passes arguments
	+@$(call in_folder,$(NAMED_EXAMPLE),run)

dev: $(DEV_LIBRARIES) | $(call need,dev) ## the same under `weft dev`, with the inspector and live editing; OPTIONS are its own
	+@$(call in_folder,$(NAMED_EXAMPLE),dev)

generate: ## bring generated/ up to date with schema/, and write a stub for each new system
	+@$(call in_folder,examples/starter,generate)

check-generated: | $(call need,generator) ## fail if generated/ is stale
	$(WEFT) generate schema --out generated --stubs examples/starter/systems --check

examples: $(EXAMPLES:%=program/%) ## build every example

$(EXAMPLES:%=program/%): program/%: $(RUNTIME) FORCE | $(call need,generator)
	+@$(call in_folder,$*,program)

clean: ## delete build/
	rm -rf $(BUILD)

help: ## show this list
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1|\2/p' $(MAKEFILE_LIST) | awk -F'|' '{printf "  make %-17s %s\n", $$1, $$2}'
	@echo
	@sed -n 's/^#   /  /p' mk/config.mk

# ---- The runtime, once per configuration ----

FLAGS_TEXT := $(strip $(CC) $(ALL_CFLAGS) $(DEBUG) $(UNOPTIMISED) $(ALL_LDFLAGS) $(ALL_LDLIBS))
ifneq ($(FLAGS_TEXT),$(shell cat $(FLAGS_FILE) 2>/dev/null))
$(FLAGS_FILE): FORCE
endif
$(FLAGS_FILE):
	@mkdir -p $(@D)
	@printf '%s\n' '$(subst ','\'',$(FLAGS_TEXT))' >$@

$(OUT)/objects/%.o: %.c $(FLAGS_FILE)
	$(call compile,$(OBJECT_FLAGS))

$(OUT)/%.a:
	@rm -f $@
	$(Q)$(AR) rcs $@ $(filter %.o,$^)

$(RUNTIME): $(OUT)/objects/runtime/src/weft.o
$(OUT)/objects/runtime/src/weft.o: OBJECT_FLAGS = $(if $(DEBUG),$(DEBUG_RUNTIME_FLAGS))

-include $(wildcard $(OUT)/objects/*/*/*.d)
include $(filter-out mk/config.mk mk/program.mk,$(sort $(wildcard mk/*.mk))) $(wildcard bench/bench.mk)
