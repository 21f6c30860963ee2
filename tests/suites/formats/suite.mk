PACKAGES := jansson
EXTRA_SOURCES := runtime/scene/weft_scene.c
