.PHONY: arena

arena: $(RUNTIME) ## build and play the twin-stick shooter; ARGS passes arguments
	+@$(call in_folder,examples/arena,run)
