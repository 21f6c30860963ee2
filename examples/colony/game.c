#include "game.h"

#include "weft/scene.h"

#include <stdio.h>

/* The build may name another folder. */
#ifndef CONTENT_FOLDER
#define CONTENT_FOLDER "content"
#endif

static const float STEP = 1.0F / COLONY_STEPS_PER_SECOND;

static const char *const CONTENT[] = {
    CONTENT_FOLDER "/sprites.json",
    CONTENT_FOLDER "/colony.json",
    CONTENT_FOLDER "/raiders.json",
    CONTENT_FOLDER "/valley.json",
};

bool game_succeeded(const weft_world *world, weft_status status) {
    if (status != WEFT_OK) {
        const char *details = status == WEFT_NO_MEMORY ? "" : weft_world_error(world);
        (void)fprintf(stderr, "colony: %s\n", *details ? details : weft_status_text(status));
    }
    return status == WEFT_OK;
}

static bool load(weft_world *world, const char *path) {
    return game_succeeded(world, weft_scene_load(world, weft_scene_file(path), NULL));
}

weft_world *game_create(weft_config config, const char *mod) {
    config.fixed_dt = STEP;
    weft_world *world = colony_world_create(&config);
    bool ok = game_succeeded(world, world ? WEFT_OK : WEFT_NO_MEMORY);
    for (size_t i = 0; ok && i < sizeof CONTENT / sizeof CONTENT[0]; i++) {
        ok = load(world, CONTENT[i]);
    }
    if (ok && (!mod || load(world, mod))) {
        return world;
    }
    weft_world_destroy(world);
    return NULL;
}

weft_status game_press(weft_world *world, colony_Button button) {
    weft_status status = colony_Pressed_send(world, (colony_Pressed){button});
    return status == WEFT_OK ? weft_update(world, 0) : status;
}

weft_status game_play(weft_world *world, uint32_t steps) {
    weft_status status = WEFT_OK;
    for (uint32_t i = 0; i < steps && status == WEFT_OK; i++) {
        status = weft_update(world, STEP);
    }
    return status;
}
