# This schema imports every built-in module, so their bodies are linted with it.
EXTRA_TIDIED := $(wildcard modules/*/systems/*.c)
PACKAGES := jansson
EXTRA_SOURCES := runtime/scene/weft_scene.c
