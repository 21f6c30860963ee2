# One scenario, built for every platform. Each must print the reference's hashes, write its save byte for byte, and play
# on from its save. Two controls, built without the float flags, must not.

PORTABLE := $(BUILD)/portability
SCENARIO := tests/portability
REFERENCE := gcc-O0
PLATFORMS := gcc-O3 clang-O0 clang-O3 plain-c i686 aarch64 windows msvc-mode msvc-plain wasm wasm-threads
CONTROLS := i686-x87 aarch64-fused

# Each has a compiler with its options, and may have needs, flags that follow Weft's own, libs, a suffix and a runner.
gcc-O0.cc := gcc -O0 -pthread
gcc-O3.cc := gcc -O3 -pthread
clang-O0.cc := clang -O0 -pthread
clang-O0.needs := clang
clang-O3.cc := clang -O3 -pthread
clang-O3.needs := clang
plain-c.cc := gcc -O1 -pthread -DWEFT_PLAIN_C

i686.cc := i686-linux-gnu-gcc -O3 -pthread -static
i686.needs := i686
i686.runner := qemu-i386
i686-x87.cc := $(i686.cc) -O0
i686-x87.flags := -mfpmath=387
i686-x87.needs := i686
i686-x87.runner := qemu-i386

aarch64.cc := aarch64-linux-gnu-gcc -O3 -pthread -static
aarch64.needs := aarch64
aarch64.runner := qemu-aarch64
aarch64-fused.cc := $(aarch64.cc) -O2
aarch64-fused.flags := -ffp-contract=fast
aarch64-fused.needs := aarch64
aarch64-fused.runner := qemu-aarch64

# The overrides keep a new Wine prefix from offering to download .NET and a browser. Wine spells the names of files
# as the locale does.
windows.cc := x86_64-w64-mingw32-gcc -O3
windows.needs := mingw
windows.suffix := .exe
windows.runner := LC_ALL=C.UTF-8 WINEPREFIX='$(abspath $(PORTABLE))/wine' WINEDEBUG=fixme-all \
    WINEDLLOVERRIDES='mscoree,mshtml=' wine

# clang as it stands in for Microsoft's compiler. The C library is Wine's copy of Microsoft's, with its headers.
# msvc-plain takes the paths that Microsoft's own compiler would, since that has none of clang's extensions.
WINE_HEADERS := /usr/include/wine/wine
WINE_LIBRARIES := /usr/lib/x86_64-linux-gnu/wine/x86_64-windows
msvc-mode.cc := clang --target=x86_64-pc-windows-msvc -O1
# Microsoft's compiler has no arrays of variable length.
msvc-mode.flags := -Werror=vla -D_UCRT -idirafter $(WINE_HEADERS)/msvcrt -idirafter $(WINE_HEADERS)/windows
# Unlike Microsoft's headers, Wine's lack the first of these and redefine the second.
msvc-mode.flags += -Dislessgreater=__builtin_islessgreater -D_InterlockedCompareExchange128=wine_exchange_128
msvc-mode.libs := -fuse-ld=lld -nostdlib $(patsubst %,$(WINE_LIBRARIES)/lib%.a,ucrtbase kernel32 ntdll)
# Code with floats refers to _fltused, which Wine's library lacks. Nothing reads it.
msvc-mode.libs += -Wl,/entry:mainCRTStartup,/subsystem:console,/alternatename:_fltused=main
msvc-mode.needs := clang mingw msvc-mode
msvc-mode.suffix := .exe
msvc-mode.runner := $(windows.runner)
msvc-plain.cc := $(msvc-mode.cc) -O0 -DWEFT_PLAIN_C
$(foreach key,flags libs needs suffix runner,$(eval msvc-plain.$(key) := $$(msvc-mode.$(key))))

# Debian's Emscripten needs Debian's Node modules, which a Node from elsewhere does not look for.
wasm.cc := NODE_PATH=/usr/share/nodejs emcc -O3
wasm.flags := -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSINGLE_FILE -sEXIT_RUNTIME
wasm.needs := emscripten
wasm.suffix := .js
wasm.runner := node
# The pool has fewer threads than the scenario asks for. With `fetch` in sight, this Emscripten tries it on a file name.
wasm-threads.cc := $(wasm.cc) -O0 -pthread
wasm-threads.flags := -sNODERAWFS -sEXIT_RUNTIME -sINITIAL_MEMORY=64MB -sPTHREAD_POOL_SIZE=2 -sPTHREAD_POOL_SIZE_STRICT=2
wasm-threads.needs := emscripten
wasm-threads.suffix := .js
wasm-threads.runner := node --no-experimental-fetch

.PHONY: portability

portability: $(addprefix portable/,$(PLATFORMS) $(CONTROLS) oldest-tools) ## compare results across platforms and tools
	@cat $(PORTABLE)/$(REFERENCE)/output.txt

# The generator's tests run on the oldest Python too, apart from those that spend their time in the C compiler.
OLDEST_PYTHON_TESTS := tests/generator/front tests/compat \
    $(patsubst %,tests/generator/back/test_%.py,command_line planner refusals writer)
portable/oldest-tools: FORCE | $(call need,pytest oldest-tools cmake ccache)
	$(call say,PYTEST,with the oldest Python and Make)
	$(Q)$(PYTEST) -q $(SCENARIO)/oldest_tools.py
	$(Q).tools/oldest/bin/python -m pytest -q $(OLDEST_PYTHON_TESTS)

# The generator touches only what changed, so the stamp is renewed only for that or for the scenario's own files.
$(PORTABLE)/sources: FORCE | $(call need,generator)
	$(Q)$(WEFT) generate $(SCENARIO)/schema.yaml --out $(PORTABLE)/gen --stubs $(SCENARIO)/systems --with-runtime
	@[ -e $@ ] && [ -z "$$(find $(PORTABLE)/gen $(SCENARIO) tests/support/float_modes.h mk -newer $@)" ] || touch $@

.SECONDEXPANSION:
$(patsubst %,$(PORTABLE)/%/built,$(REFERENCE) $(PLATFORMS) $(CONTROLS)): $(PORTABLE)/%/built: $(PORTABLE)/sources \
        | $$(call need,$$($$*.needs))
	$(call say,CC,$(SCENARIO) for $*)
	@mkdir -p $(@D)
	$(Q)$($*.cc) -std=c11 $(WARNINGS) $(call float_flags,$($*.cc)) $($*.flags) -I$(PORTABLE)/gen \
	    $(PORTABLE)/gen/*.c $(SCENARIO)/*.c $(SCENARIO)/systems/*.c $(or $($*.libs),-lm) -o $(@D)/hive$($*.suffix)
	@touch $@

# $(call play,PLATFORM,PLATFORM WHOSE SAVE IT LOADS). Wine reports errors in good runs too, so only bad ones show them.
play = rm -f $(PORTABLE)/$(1)/hive.save && $($(1).runner) $(PORTABLE)/$(1)/hive$($(1).suffix) \
    $(PORTABLE)/$(1)/hive.save $(PORTABLE)/$(2)/hive.save \
    >$(PORTABLE)/$(1)/output.txt 2>$(PORTABLE)/$(1)/errors.txt || \
    { echo "$(1): the scenario ended with status $$?"; cat $(PORTABLE)/$(1)/errors.txt; false; } >&2

$(PORTABLE)/$(REFERENCE)/output.txt: $(PORTABLE)/$(REFERENCE)/built
	$(Q)$(call play,$(REFERENCE),$(REFERENCE))

$(PLATFORMS:%=portable/%): portable/%: $(PORTABLE)/$(REFERENCE)/output.txt $(PORTABLE)/%/built FORCE
	$(Q)$(call play,$*,$(REFERENCE)); status=$$?; \
	    diff -u --strip-trailing-cr $< $(PORTABLE)/$*/output.txt && exit $$status
	$(Q)cmp $(PORTABLE)/$(REFERENCE)/hive.save $(PORTABLE)/$*/hive.save
	$(call say,SAME,$*)

$(CONTROLS:%=portable/%): portable/%: $(PORTABLE)/$(REFERENCE)/output.txt $(PORTABLE)/%/built FORCE
	$(Q)$(call play,$*,$*)
	$(Q)! cmp -s $< $(PORTABLE)/$*/output.txt || { echo "$*: the scenario no longer feels rounding"; exit 1; }
	$(call say,DIFFERENT,$* (as it should be))
