PACKAGES := jansson
EXTRA_SOURCES := runtime/inspector/weft_inspector.c
EXTRA_CFLAGS := -DWEFT_INSPECTOR
