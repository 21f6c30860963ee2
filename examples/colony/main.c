/* A colony game. This file reads the command line; README.md describes the rest. */
#include "game.h"
#include "weft/inspector.h"
#include "window.h"

#include <SDL.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char USAGE[] =
    "usage: colony [options]\n"
    "  --headless N  play N steps without a window, and print the chronicle and the world's hash\n"
    "  --threads N   (default: one per core)\n"
    "  --mod FILE    a scene to load after the game's own content\n"
    "  --load FILE   start from a saved game\n"
    "  --save FILE   for F5 and F9 (default colony.save); when headless, where to save at the end\n";

typedef struct options {
    uint32_t headless_steps;
    uint32_t threads;
    const char *mod;
    const char *load;
    const char *save;
} options;

static bool read_count(const char *text, uint32_t most, uint32_t *out) {
    char *end = NULL;
    unsigned long long number = strtoull(text, &end, 10);
    *out = (uint32_t)number;
    return *end == '\0' && number >= 1 && number <= most;
}

static bool read_option(const char *name, const char *value, options *out) {
    if (strcmp(name, "--mod") == 0) {
        out->mod = value;
    } else if (strcmp(name, "--load") == 0) {
        out->load = value;
    } else if (strcmp(name, "--save") == 0) {
        out->save = value;
    } else if (strcmp(name, "--threads") == 0) {
        return read_count(value, 256, &out->threads);
    } else {
        return strcmp(name, "--headless") == 0 && read_count(value, UINT32_MAX, &out->headless_steps);
    }
    return true;
}

static weft_status play_steps(weft_world *world, uint32_t steps) {
    weft_inspector_options in_real_time = {.frames_per_second = COLONY_STEPS_PER_SECOND};
    weft_inspector *inspector = weft_inspector_attach(world, &in_real_time);
    weft_status status = WEFT_OK;
    for (uint32_t i = 0; i < steps && status == WEFT_OK; i++) {
        weft_inspector_poll(inspector);
        status = game_play(world, 1);
    }
    return status;
}

static bool play_headless(weft_world *world, const options *chosen) {
    if ((!chosen->load && !game_succeeded(world, game_press(world, COLONY_BUTTON_NEW_GAME))) ||
        !game_succeeded(world, play_steps(world, chosen->headless_steps)) ||
        (chosen->save && !game_succeeded(world, weft_save_file(world, chosen->save)))) {
        return false;
    }
    const colony_Chronicle *chronicle = colony_Chronicle_read(world);
    printf("step %" PRIu32 ", %s: hauled %" PRIu32 ", raids %" PRIu32 ", raiders slain %" PRIu32 ", losses %" PRIu32
           ", hash %016" PRIx64 "\n",
           chronicle->steps, colony_Play_name(colony_Play_get(world)), chronicle->hauled, chronicle->raids,
           chronicle->fallen[COLONY_SIDE_RAIDERS], chronicle->fallen[COLONY_SIDE_COLONY], weft_world_hash(world));
    return true;
}

int main(int argc, char **argv) {
    options chosen = {0};
    for (int i = 1; i < argc; i += 2) {
        if (strcmp(argv[i], "--help") == 0) {
            (void)fputs(USAGE, stdout);
            return EXIT_SUCCESS;
        }
        if (i + 1 == argc || !read_option(argv[i], argv[i + 1], &chosen)) {
            (void)fprintf(stderr, "colony: '%s' is not an option, or lacks a good value\n%s", argv[i], USAGE);
            return 2;
        }
    }
    weft_world *world = game_create((weft_config){.threads = chosen.threads}, chosen.mod);
    bool ok = world && (!chosen.load || game_succeeded(world, weft_load_file(world, chosen.load)));
    if (ok) {
        ok = chosen.headless_steps ? play_headless(world, &chosen)
                                   : window_play(world, chosen.save ? chosen.save : "colony.save");
    }
    weft_world_destroy(world);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
