PACKAGES := sdl2 jansson
EXTRA_SOURCES := runtime/scene/weft_scene.c
