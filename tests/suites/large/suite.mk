PACKAGES := jansson
EXTRA_SOURCES := runtime/scene/weft_scene.c
PARTS := smaller
EXTRA_CFLAGS := -Wframe-larger-than=65536
