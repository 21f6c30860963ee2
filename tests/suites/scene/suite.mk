PACKAGES := jansson
EXTRA_SOURCES := runtime/scene/weft_scene.c
PARTS := v1
EXTRA_CFLAGS = $(call package_cflags,check)
