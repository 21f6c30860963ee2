PACKAGES := sdl2
CHECK_ARGS := 1000 --headless 150 --threads 2 --no-times
# SDL.h would otherwise include all of the x86 intrinsics, which take most of the time to compile a file.
EXTRA_CFLAGS := -DSDL_DISABLE_IMMINTRIN_H
