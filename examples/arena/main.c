/* A twin-stick shooter. This file reads the command line; README.md describes the rest. */
#include "game.h"
#include "weft/inspector.h"
#include "window.h"

#include <SDL.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char USAGE[] =
    "usage: arena [options]\n"
    "  --headless    play a script without a window, and print the world's hash\n"
    "  --frames N    how long the script plays (default 3600)\n"
    "  --threads N   (default: one per core)\n"
    "  --level FILE  the scene to play in (default " GAME_LEVEL ")\n"
    "  --load FILE   start from a saved game\n"
    "  --save FILE   for F5 and F9 (default arena.save); when headless, where to save at the end\n";

typedef struct options {
    bool headless;
    uint32_t frames;
    uint32_t threads;
    const char *level;
    const char *load;
    const char *save;
} options;

static bool read_number(const char *text, uint32_t most, uint32_t *out) {
    char *end = NULL;
    unsigned long long number = strtoull(text, &end, 10);
    *out = (uint32_t)number;
    return end != text && *end == '\0' && number <= most;
}

static bool read_option(const char *name, const char *value, options *out) {
    const char **path = strcmp(name, "--level") == 0  ? &out->level
                        : strcmp(name, "--load") == 0 ? &out->load
                        : strcmp(name, "--save") == 0 ? &out->save
                                                      : NULL;
    if (path) {
        *path = value;
        return true;
    }
    return (strcmp(name, "--frames") == 0 && read_number(value, UINT32_MAX, &out->frames)) ||
           (strcmp(name, "--threads") == 0 && read_number(value, 256, &out->threads));
}

static weft_status play_frames(weft_world *world, uint32_t frames) {
    weft_inspector *inspector = weft_inspector_attach(world, &(weft_inspector_options){.frames_per_second = 60});
    weft_status status = WEFT_OK;
    for (uint32_t i = 0; i < frames && status == WEFT_OK; i++) {
        weft_inspector_poll(inspector);
        status = game_play_script(world, 1);
    }
    return status;
}

static bool play_headless(weft_world *world, const options *chosen) {
    if (!game_succeeded(world, play_frames(world, chosen->frames)) ||
        (chosen->save && !game_succeeded(world, weft_save_file(world, chosen->save)))) {
        return false;
    }
    const arena_Session *session = arena_Session_read(world);
    printf("frame %" PRIu64 ": wave %" PRIu32 ", score %" PRIu32 ", best %" PRIu32 ", hash %016" PRIx64 "\n",
           weft_world_time(world).frame, session->wave, session->score, session->best, weft_world_hash(world));
    return true;
}

int main(int argc, char **argv) {
    options chosen = {.frames = 3600, .level = GAME_LEVEL};
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--headless") == 0) {
            chosen.headless = true;
        } else if (strcmp(argv[i], "--help") == 0) {
            (void)fputs(USAGE, stdout);
            return EXIT_SUCCESS;
        } else if (i + 1 < argc && read_option(argv[i], argv[i + 1], &chosen)) {
            i++;
        } else {
            (void)fprintf(stderr, "arena: '%s' is not an option, or lacks a good value\n%s", argv[i], USAGE);
            return 2;
        }
    }
    weft_world *world = game_create(&(weft_config){.threads = chosen.threads}, chosen.level);
    bool ok = world && (!chosen.load || game_succeeded(world, weft_load_file(world, chosen.load)));
    if (ok) {
        ok = chosen.headless ? play_headless(world, &chosen)
                             : window_play(world, chosen.save ? chosen.save : "arena.save");
    }
    weft_world_destroy(world);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
