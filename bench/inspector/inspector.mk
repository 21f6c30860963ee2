# The inspector's rows of `make bench`.

INSPECTOR_BENCH := $(BENCH)/generated/inspector
INSPECTOR_BENCH_SOURCES := bench/inspector/inspector.c bench/inspector/systems/fly.c
INSPECTOR_BENCH_FLAGS = $(LANGUAGE_FLAGS) -DWEFT_INSPECTOR -Ibench -I$(INSPECTOR_BENCH) $(call package_cflags,jansson)

bench-programs: $(BENCH)/inspector

$(INSPECTOR_BENCH)/sources.mk: bench/inspector/schema.yaml $(GENERATOR_FILES) | $(call need,generator)
	$(call say,WEFT,$<)
	$(Q)$(WEFT) generate $< --out $(@D) --stubs bench/inspector/systems && touch $@

$(BENCH)/inspector: $(INSPECTOR_BENCH_SOURCES) $(wildcard runtime/inspector/* runtime/record/*) $(INSPECTOR_BENCH)/sources.mk \
                    $(BENCH)/native/weft.o $(BENCH)/harness.o | $(call need,jansson)
	$(call say,CC,$@)
	$(Q)$(bench_cc_native) $(INSPECTOR_BENCH_FLAGS) $(WARNINGS) $(INSPECTOR_BENCH_SOURCES) $(INSPECTOR_BENCH)/*.c \
	    runtime/inspector/weft_inspector.c runtime/record/weft_record.c $(filter %.o,$^) $(call package_libs,jansson) -lm -o $@

lint-tidy: tidy/bench/inspector
tidy/bench/inspector: $(INSPECTOR_BENCH)/sources.mk FORCE | $(call need,clang-tools jansson)
	$(call say,TIDY,bench/inspector)
	$(Q)report=$$(clang-tidy --quiet $(INSPECTOR_BENCH_SOURCES) -- $(INSPECTOR_BENCH_FLAGS) 2>&1) || { echo "$$report"; exit 1; }
