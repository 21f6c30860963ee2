PACKAGES := jansson check
EXTRA_SOURCES := runtime/scene/weft_scene.c
CHECK_ENV := $(if $(EXHAUSTIVE),CK_TIMEOUT_MULTIPLIER=20)
PARTS := before

# gcc remarks on every over-aligned parameter that its ABI changed in 4.6.
EXTRA_CFLAGS := -Wno-psabi
