PACKAGES := jansson check
EXTRA_SOURCES := runtime/scene/weft_scene.c
PARTS := before

# gcc remarks on every over-aligned parameter that its ABI changed in 4.6.
EXTRA_CFLAGS := -Wno-psabi
