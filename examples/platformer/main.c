/* A short platformer level. This file reads the command line; README.md describes the rest. */
#include "level.h"
#include "script.h"
#include "weft/inspector.h"
#include "window.h"

#include <SDL.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char USAGE[] = "usage: platformer [--headless | --demo]\n"
                            "  --headless  play a script without a window, and print the outcome and the world's hash\n"
                            "  --demo      watch that script in the window\n";

static bool play_headless(weft_world *world) {
    weft_inspector *inspector = weft_inspector_attach(world, &(weft_inspector_options){.frames_per_second = 60});
    weft_status status = WEFT_OK;
    while (status == WEFT_OK && weft_world_time(world).tick < script_length()) {
        weft_inspector_poll(inspector);
        status = script_play(world, weft_world_time(world).tick + 1);
    }
    if (status != WEFT_OK) {
        (void)fprintf(stderr, "platformer: %s\n", weft_status_text(status));
        return false;
    }
    const platformer_Progress *progress = platformer_Progress_read(world);
    printf("coins %" PRIu32 ", falls %" PRIu32 ", flag at %.2f s, hash %016" PRIx64 "\n", progress->coins,
           progress->falls, progress->won_at, weft_world_hash(world));
    return true;
}

int main(int argc, char **argv) {
    const char *option = argc == 2 ? argv[1] : "";
    bool headless = strcmp(option, "--headless") == 0;
    bool demo = strcmp(option, "--demo") == 0;
    if (argc > 1 && !headless && !demo) {
        bool asked = strcmp(option, "--help") == 0;
        (void)fputs(USAGE, asked ? stdout : stderr);
        return asked ? EXIT_SUCCESS : 2;
    }
    weft_world *world = level_create(NULL);
    if (!world) {
        (void)fputs("platformer: no memory for the level\n", stderr);
        return EXIT_FAILURE;
    }
    bool ok = headless ? play_headless(world) : window_play(world, demo);
    weft_world_destroy(world);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
