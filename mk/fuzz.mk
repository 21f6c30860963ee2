# Fuzzing. A target is a folder of tests/fuzz/ that is built as a suite is. Its main.c has the function of target.h in
# place of a main, and beside it lie corpus/ and perhaps a libFuzzer `dictionary`.

FUZZ_TARGETS := $(notdir $(call folders_with,tests/fuzz/*/main.c))
REPLAYER := $(OUT)/objects/tests/fuzz/replay.o
SECONDS ?= 60

.PHONY: fuzz

check-c: $(FUZZ_TARGETS:%=replay/%)

$(FUZZ_TARGETS:%=replay/%): replay/%: $(TEST_RUNTIME) $(REPLAYER) FORCE | $(call need,generator)
	+@$(call job,$@,REPLAY tests/fuzz/$*) \
	    $(call in_folder,tests/fuzz/$*,run LDLIBS='$(REPLAYER) $(LDLIBS)' ARGS='$(wildcard tests/fuzz/$*/corpus/*)')

lint-tidy: $(FUZZ_TARGETS:%=tidy/tests/fuzz/%)

$(FUZZ_TARGETS:%=tidy/tests/fuzz/%): tidy/%: FORCE | $(call need,clang-tools generator)
	+@$(call in_folder,$*,tidy)

# New inputs, and any that fails, are kept under build/. One that has been mended belongs in the corpus.
FOUND := $(BUILD)/fuzz/$(NAME)
FUZZ_BUILD := CC=clang SANITIZE=address CONFIG=clang-fuzz CFLAGS='-O1 -g -fsanitize=fuzzer-no-link' LDFLAGS=-fsanitize=fuzzer
FUZZ_ARGS = -max_total_time=$(SECONDS) -timeout=10 -max_len=16384 -artifact_prefix=$(FOUND)- -print_final_stats=1 \
            $(addprefix -dict=,$(wildcard tests/fuzz/$(NAME)/dictionary)) $(ARGS) $(FOUND) tests/fuzz/$(NAME)/corpus

fuzz: | $(call need,clang generator) ## NAME=x SECONDS=n: fuzz the reader of a record, request, save or scene, under ASan and UBSan
	$(if $(filter $(NAME),$(FUZZ_TARGETS)),,$(error NAME is one of: $(FUZZ_TARGETS)))
	@mkdir -p $(FOUND)
	+@$(MAKE) $(FUZZ_BUILD) $(BUILD)/clang-fuzz/$(notdir $(TEST_RUNTIME))
	+@$(call in_folder,tests/fuzz/$(NAME),run $(FUZZ_BUILD) ARGS='$(FUZZ_ARGS)')
