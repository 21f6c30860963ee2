#include "game.h"

#include "weft/scene.h"

#include <stdio.h>

bool game_succeeded(const weft_world *world, weft_status status) {
    if (status != WEFT_OK) {
        const char *details = status == WEFT_NO_MEMORY ? "" : weft_world_error(world);
        (void)fprintf(stderr, "arena: %s\n", *details ? details : weft_status_text(status));
    }
    return status == WEFT_OK;
}

weft_world *game_create(const weft_config *config, const char *level) {
    weft_world *world = arena_world_create(config);
    if (!game_succeeded(world, world ? weft_scene_load(world, weft_scene_file(level), NULL) : WEFT_NO_MEMORY)) {
        weft_world_destroy(world);
        return NULL;
    }
    return world;
}

weft_status game_advance(weft_world *world, float dt) {
    return weft_update(world, arena_Session_read(world)->paused ? 0 : dt);
}

/* Weaves about the level and sweeps its fire around. Every few seconds it starts again if it has lost. */
static void follow_script(weft_world *world, uint64_t frame) {
    float t = (float)(frame % 3600);
    weft_shooter_TwinStick_resource(world)->pads[0] = (weft_shooter_Pad){
        .move = {weft_cos(2 * t), weft_cos(3 * t)}, .aim = weft_vec2_from_angle(-3.5F * t), .fire = 1};
    if (frame % 240 == 30) {
        arena_Pressed_send(world, (arena_Pressed){ARENA_BUTTON_CONFIRM});
    }
    if (frame % 500 == 499) {
        arena_Pressed_send(world, (arena_Pressed){ARENA_BUTTON_USE});
    }
}

weft_status game_play_script(weft_world *world, uint64_t frames) {
    weft_status status = WEFT_OK;
    for (uint64_t i = 0; i < frames && status == WEFT_OK; i++) {
        follow_script(world, weft_world_time(world).frame);
        status = game_advance(world, 1.0F / 60);
    }
    return status;
}
