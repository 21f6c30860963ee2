# make            build build/game
# make run        and run it
# make check      run the tests, which need the Check library
# make DEBUG=1    build build/debug/game, for a debugger; DEBUG=move also leaves systems/move.c unoptimised
# make gdb        build that, and open it in gdb, which then shows handles, strings, lists and entities
# make dev        run `weft dev`: the game with its inspector, and each edit applied as it is saved
# make generate   only bring generated/ up to date, and write a stub for each new system
#
# generated/ holds Weft's runtime too. Commit it, and the project builds where neither Weft nor Python is installed.

WEFT ?= weft
SCHEMA ?= schema
HOST_SOURCES ?= $(wildcard *.c *.cpp)
OUT := build$(if $(WEFT_DEV),/dev,$(if $(DEBUG),/debug))
ifdef DEBUG
# Bodies can be stepped through row by row at -O1, and are many times slower below it. The runtime needs no stepping.
CFLAGS ?= -Wall -Wextra
DEBUG_FLAGS := -g
$(OUT)/systems/%.o $(OUT)/@/%.o: DEBUG_FLAGS := -g -O1 -DWEFT_DEBUG
$(DEBUG:%=$(OUT)/systems/%.o) $(DEBUG:%=$(OUT)/systems/%.cpp.o): DEBUG_FLAGS := -g -O0 -DWEFT_DEBUG
$(OUT)/generated/%.o: DEBUG_FLAGS := -g -O2
endif
CFLAGS ?= -O3 -Wall -Wextra
# With these, every compiler and processor computes the same world. They come last, so that nothing undoes them.
float_flags = $(shell $(1) $(filter -m32 -march=% -mcpu=% --target=%,$(2)) -E -P -x c generated/weft/float_flags.h)
FLOAT_FLAGS = $(call float_flags,$(CC),$(CFLAGS))
CXX_FLOAT_FLAGS = $(call float_flags,$(CXX),$(CXXFLAGS))
CXXFLAGS ?= $(filter-out -std=%,$(CFLAGS))
ALL_CFLAGS = -std=c11 -pthread -Igenerated $(DEV_FLAGS) $(CPPFLAGS) $(CFLAGS) $(DEBUG_FLAGS) $(strip $(FLOAT_FLAGS))
ALL_CXXFLAGS = -std=c++17 -pthread -Igenerated $(DEV_FLAGS) $(CPPFLAGS) $(CXXFLAGS) $(DEBUG_FLAGS) $(strip $(CXX_FLOAT_FLAGS))
LINKER = $(if $(filter %.cpp.o,$^),$(CXX) $(CXXFLAGS),$(CC) $(CFLAGS)) $(LDFLAGS)
LINK = $(LINKER) $^ $(LDLIBS) -pthread -lm -o $@

.PHONY: all run dev gdb check generate clean FORCE
.DELETE_ON_ERROR:

all: $(OUT)/game

-include generated/sources.mk
OBJECTS := $(WEFT_SOURCES:%.c=$(OUT)/generated/%.o) $(subst ../,@/,$(WEFT_STUBS:%.c=$(OUT)/systems/%.o))
OBJECTS += $(WEFT_CXX_SOURCES:%=$(OUT)/generated/%.o) $(subst ../,@/,$(WEFT_CXX_STUBS:%=$(OUT)/systems/%.o))
HOST := $(patsubst %.c,$(OUT)/%.o,$(HOST_SOURCES:%.cpp=$(OUT)/%.cpp.o))
TESTS := $(patsubst %.c,$(OUT)/%,$(wildcard tests/test_*.c))

run: $(OUT)/game
	$(OUT)/game

dev:
	$(WEFT) dev

gdb:
	$(MAKE) DEBUG='$(or $(DEBUG),1)'
	gdb -x generated/weft_gdb.py build/debug/game

check: $(TESTS)
	set -e; for test in $^; do $$test; done

clean:
	rm -rf build

ifndef WEFT_DEV
$(OUT)/game: $(HOST) $(OBJECTS)
	$(LINK)
else
# `weft dev` sets WEFT_DEV. The program then has the inspector, and loads the bodies from a library that can be swapped.
RUNTIME := $(addprefix $(OUT)/generated/,weft.o record/weft_record.o inspector/weft_inspector.o)
BODIES := $(filter-out $(RUNTIME),$(OBJECTS))
HOST += $(RUNTIME)
DEV_FLAGS := -g -DWEFT_INSPECTOR
$(BODIES): DEV_FLAGS += -fPIC

$(OUT)/game: $(HOST) | $(OUT)/libbodies.so
	$(LINKER) -rdynamic -Wl,--no-as-needed,-rpath,'$$ORIGIN' $^ -L$(OUT) -lbodies $(LDLIBS) -ljansson -ldl -pthread -lm -o $@

$(OUT)/libbodies.so: $(BODIES)
	$(LINKER) -shared -Wl,-Bsymbolic-functions $^ -o $@
endif

$(TESTS): %: %.o $(OBJECTS)
	$(LINK) $(shell pkg-config --libs check)

$(TESTS:=.o): ALL_CFLAGS += $(shell pkg-config --cflags check)

-include $(wildcard $(OBJECTS:.o=.d) $(TESTS:=.d) $(HOST:.o=.d))

# The generator's depfile is also its stamp. Make remakes an included file before all else, then reads everything anew.
STAMP := build/schema.stamp
EXPECTED := $(addprefix generated/,sources.mk $(WEFT_OUTPUTS)) $(addprefix systems/,$(WEFT_STUBS) $(WEFT_CXX_STUBS))
MISSING := $(if $(MAKE_RESTARTS),,$(filter-out $(wildcard $(EXPECTED)),$(EXPECTED)))

generate: $(STAMP)
	@:

$(STAMP): $(SCHEMA) $(if $(MISSING),FORCE)
	$(WEFT) generate $(SCHEMA) --out generated --stubs systems --with-runtime --depfile $@

# Before version 4.3, Make finds the shell's own `command` only if the line has a character such as the semicolon.
ifneq ($(MAKECMDGOALS),clean)
ifneq ($(shell command -v $(firstword $(WEFT));),)
# Before version 4.2, Make complains of an included file that it has yet to make, so an empty stamp stands in for it.
$(STAMP): $(shell test -s $(STAMP) || { mkdir -p build; touch -t 200001010000 $(STAMP); echo FORCE; })
include $(STAMP)
else ifeq ($(MISSING),)
$(info $(WEFT) is not on PATH: using generated/ as it is)
else
$(error $(firstword $(MISSING)) is missing, and $(WEFT) is not on PATH to make it)
endif
endif

# Bodies are compiled again when DEBUG names others.
ifdef DEBUG
$(filter $(OUT)/systems/%,$(OBJECTS)): $(shell mkdir -p $(OUT); echo '$(DEBUG)' | cmp -s - $(OUT)/names || echo '$(DEBUG)' >$(OUT)/names) $(OUT)/names
endif

# An imported module's bodies may lie anywhere, so @ stands for .. to keep their objects inside build/. These rules
# come last, since a second expansion of the depfiles would swallow a $ in a path.
.SECONDEXPANSION:
$(OUT)/%.o: $$(subst @/,../,$$*).c
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c $< -o $@

$(OUT)/%.cpp.o: $$(subst @/,../,$$*).cpp
	@mkdir -p $(@D)
	$(CXX) $(ALL_CXXFLAGS) -MMD -MP -c $< -o $@
