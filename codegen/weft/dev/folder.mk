# `weft dev` builds a folder that has no Makefile, such as a copy of an example, with this and then the Makefile of
# `weft init`. An example.mk there may set PACKAGES, EXTRA_SOURCES, EXTRA_CFLAGS and EXTRA_LDLIBS.

DIR := .
-include example.mk

ifneq ($(PACKAGES),)
ifneq ($(shell pkg-config --print-errors --exists $(PACKAGES) && echo found),found)
$(error example.mk needs these libraries, with their headers, and pkg-config: $(PACKAGES))
endif
EXTRA_CFLAGS += $(shell pkg-config --cflags $(PACKAGES))
EXTRA_LDLIBS += $(shell pkg-config --libs $(PACKAGES))
endif

CPPFLAGS += -I. $(EXTRA_CFLAGS)
LDLIBS += $(EXTRA_LDLIBS)
HOST_SOURCES := $(filter-out test_%,$(wildcard *.c *.cpp)) $(EXTRA_SOURCES:runtime/%=generated/%)
