# The rows of `make bench` that record the colony.

RECORD_GENERATED := $(BENCH)/generated/record
RECORD_SOURCES := bench/record/record.c $(addprefix examples/colony/,game.c draw.c canvas.c) \
                  $(wildcard examples/colony/systems/*.c) runtime/scene/weft_scene.c runtime/record/weft_record.c
RECORD_FLAGS = $(LANGUAGE_FLAGS) -Ibench -Iexamples/colony -I$(RECORD_GENERATED) $(call package_cflags,jansson) \
               -DCONTENT_FOLDER='"examples/colony/content"' -DRECORDING='"$(BENCH)/colony.rec"'

$(RECORD_GENERATED)/sources.mk: $(wildcard examples/colony/schema/*) $(GENERATOR_FILES) | $(call need,generator)
	$(call say,WEFT,examples/colony/schema)
	$(Q)$(WEFT) generate examples/colony/schema --out $(@D) --stubs examples/colony/systems && touch $@

bench-programs: $(BENCH)/record
$(BENCH)/record: $(RECORD_SOURCES) $(wildcard runtime/record/* runtime/scene/*) $(RECORD_GENERATED)/sources.mk \
                 $(BENCH)/native/weft.o $(BENCH)/harness.o | $(call need,jansson)
	$(call say,CC,$@)
	$(Q)$(bench_cc_native) $(RECORD_FLAGS) $(WARNINGS) $(RECORD_SOURCES) $(RECORD_GENERATED)/*.c $(filter %.o,$^) \
	    $(call package_libs,jansson) -lm -o $@

lint-tidy: tidy/bench/record
tidy/bench/record: $(RECORD_GENERATED)/sources.mk FORCE | $(call need,clang-tools jansson)
	$(call say,TIDY,bench/record)
	$(Q)report=$$(clang-tidy --quiet bench/record/record.c -- $(RECORD_FLAGS) 2>&1) || { echo "$$report"; exit 1; }
