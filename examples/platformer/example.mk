PACKAGES := sdl2
# SDL.h would otherwise include all of the x86 intrinsics, which take most of the time to compile a file.
EXTRA_CFLAGS := -DSDL_DISABLE_IMMINTRIN_H
