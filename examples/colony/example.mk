PACKAGES := sdl2 jansson
EXTRA_SOURCES := runtime/scene/weft_scene.c
# SDL.h would otherwise include all of the x86 intrinsics, which take most of the time to compile a file.
EXTRA_CFLAGS := -DSDL_DISABLE_IMMINTRIN_H
EXTRA_CFLAGS += -DCONTENT_FOLDER='"$(DIR)/content"'
