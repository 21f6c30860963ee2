PACKAGES := sdl2
CHECK_ARGS := 1000 --headless 150 --threads 2 --no-times
