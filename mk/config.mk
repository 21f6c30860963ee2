# The compiler's flags and the folders that follow from them. Each configuration builds in a folder of its own.
#
#   CC, CFLAGS, CPPFLAGS, LDFLAGS   as usual; bodies in C++ take CFLAGS too, and by default the CXX that goes with CC
#   STRICT=1                        warnings are errors
#   DEBUG=1|NAMES                   for a debugger; the bodies with those names are not optimised at all
#   SANITIZE=address|thread         ASan with UBSan, or TSan
#   COVERAGE=1                      count lines with gcov
#   JOBS=n                          how many jobs `make check` runs at once without -j; every core by default

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:

BUILD ?= build
CONFIG := $(notdir $(lastword $(CC)))$(if $(SANITIZE),-$(SANITIZE))$(if $(COVERAGE),-coverage)$(if $(DEBUG),-debug)
OUT := $(BUILD)/$(CONFIG)

sanitize_address := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer
sanitize_thread := -fsanitize=thread
ifneq ($(SANITIZE),)
MODE_FLAGS := $(or $(sanitize_$(SANITIZE)),$(error SANITIZE is 'address' or 'thread', not '$(SANITIZE)'))
OPTIMISED := -O1 -g
endif
ifneq ($(COVERAGE),)
MODE_FLAGS += --coverage -fprofile-update=atomic
CFLAGS ?= -O0 -g
endif
# Bodies can be stepped through row by row at -O1, and are many times slower below it. The runtime needs no stepping.
DEBUG_BODY_FLAGS := -O1 -DWEFT_DEBUG
DEBUG_RUNTIME_FLAGS := -O2
ifneq ($(DEBUG),)
MODE_FLAGS += -g
CFLAGS ?= -O0
endif
# Compiling a test takes far longer than running it, so by default only the runtime under test is optimised.
ifeq ($(origin CFLAGS),undefined)
CFLAGS := $(or $(OPTIMISED),-O3)
UNOPTIMISED := -O0
endif

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -pedantic $(if $(STRICT),-Werror)
# $(call float_flags,COMPILER) asks a compiler for the flags with which every build computes the same world.
float_flags = $(strip $(shell $(1) -E -P -x c runtime/include/weft/float_flags.h))
FLOAT_FLAGS := $(call float_flags,$(CC) $(filter -m32 -march=% -mcpu=% --target=%,$(CFLAGS)))
LANGUAGE_FLAGS := -std=c11 $(FLOAT_FLAGS) -pthread -Iruntime/include
ALL_CFLAGS = $(LANGUAGE_FLAGS) $(WARNINGS) $(MODE_FLAGS) $(CPPFLAGS) $(CFLAGS)
BODY_CXX = $(if $(filter default,$(origin CXX)),$(if $(findstring clang,$(CC)),$(subst clang,clang++,$(CC)),$(CXX)),$(CXX))
ALL_LDFLAGS = $(MODE_FLAGS) $(CFLAGS) $(LDFLAGS)
ALL_LDLIBS = $(LDLIBS) -pthread -lm

RUNTIME := $(OUT)/libweft.a
# The tests link a runtime of their own, which checks its invariants. Users' builds pay nothing for that.
TEST_RUNTIME := $(OUT)/libweft_assertions.a
TEST_RUNTIME_SOURCES := runtime/src/weft.c runtime/scene/weft_scene.c runtime/group/weft_group.c runtime/record/weft_record.c \
                        runtime/regions/weft_regions.c
ASSERTIONS := -DWEFT_ASSERTIONS
# The starter's tests link an unoptimised one, so that their result does not wait for the optimiser.
STARTER_RUNTIME := $(if $(UNOPTIMISED),$(OUT)/libweft_unoptimised.a,$(TEST_RUNTIME))
SUPPORT := $(OUT)/libsupport.a
DEV_LIBRARIES := $(OUT)/libweft_inspector.a $(OUT)/libweft_record.a $(RUNTIME)
# Rewritten when the flags change; every object depends on it.
FLAGS_FILE := $(OUT)/flags

# tools/setup points this at an interpreter that has the packages.
PYTHON := $(BUILD)/installed/python
MEASURED_PYTHON := $(PYTHON)$(if $(COVERAGE), -m coverage run)
WEFT := PYTHONPATH=codegen $(MEASURED_PYTHON) -m weft
# The tests start the generator hundreds of times, and without its bytecode each start takes twice as long.
unexport PYTHONDONTWRITEBYTECODE
ifneq ($(COVERAGE),)
export COVERAGE_RCFILE := $(CURDIR)/pyproject.toml
export COVERAGE_FILE := $(abspath $(BUILD))/python-lines
export WEFT_PACKAGE := $(CURDIR)/codegen/weft
endif

JOBS = $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

# V=1 shows whole commands.
Q := $(if $(V),,@)
# `make check` sets WEFT_FAILURES to the file that lists what failed. It shows the tests, and not each step of a build.
say = $(if $(and $(WEFT_FAILURES),$(filter CC LINK WEFT,$(1))),,@echo '  $(1) $(2)')

# $(call job,GOAL,HEADING) goes before a command that runs tests. Under `make check` it holds the output back until the
# command ends, so that parallel jobs do not mix their lines, and lists GOAL if the command fails.
job = tools/job '$(WEFT_FAILURES)' '$(1)' '$(2)'

# $(call need,NAME...) names prerequisites that install what is lacking; `tools/setup --help` lists the names.
need = $(1:%=$(BUILD)/installed/%)

.PRECIOUS: $(BUILD)/installed/%
$(BUILD)/installed/%: tools/setup
	$(Q)tools/setup --python $(PYTHON) $* $(if $(COVERAGE),pytest)
	@mkdir -p $(@D) && touch $@

# $(call package_cflags,NAME...) and $(call package_libs,NAME...), for recipes. Warnings in those headers are not ours.
package_cflags = $(if $(1),$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(1))))
package_libs = $(if $(1),$(shell pkg-config --libs $(1)))

# The names by which tools/setup and pkg-config know each MPI.
MPI ?= openmpi
mpi_package_openmpi := ompi-c
mpi_package_mpich := mpich
MPI_PACKAGE = $(or $(mpi_package_$(MPI)),$(error MPI is 'openmpi' or 'mpich', not '$(MPI)'))
MPI_FLAGS = -DWEFT_MPI $(call package_cflags,$(MPI_PACKAGE))

define compile
$(call say,CC,$<)
@mkdir -p $(@D)
$(Q)$(CC) $(ALL_CFLAGS) $(1) -MMD -MP -c $< -o $@
endef

define compile_cxx
$(call say,CC,$<)
@mkdir -p $(@D)
$(Q)$(BODY_CXX) $(patsubst -std=c11,-std=c++17,$(ALL_CFLAGS)) $(1) -MMD -MP -c $< -o $@
endef

define link
$(call say,LINK,$@)
$(Q)$(if $(filter %.cpp.o,$^),$(BODY_CXX),$(CC)) $(ALL_LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) $(1) $(ALL_LDLIBS) -o $@
endef

define tidy
$(call say,TIDY,$<)
$(Q)report=$$(clang-tidy --quiet $< -- $(LANGUAGE_FLAGS) $(1) 2>&1) || { echo "$$report"; exit 1; }
endef

.PHONY: FORCE
FORCE:
