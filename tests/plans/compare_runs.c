/* Runs a random game one by one and in several other ways, and prints where they first differ. */
#include "game.h"

#include <stdio.h>

enum { WHOLES = 1700, HALVES = 700, FRAMES = 12, WAYS = 5 };

static weft_world *populated(weft_config config) {
    weft_world *world = game_world_create(&config);
    for (int i = 0; i < WHOLES + HALVES; i++) {
        weft_entity entity = i < WHOLES ? game_Whole_spawn(world, NULL) : game_Half_spawn(world, NULL);
        if (i % 3 == 0) {
            game_Blue_set(world, entity);
        }
        if (i > WHOLES / 2 && i % 5 == 0) {
            game_Red_set(world, entity);
        }
    }
    return world;
}

int main(void) {
    weft_world *worlds[WAYS] = {
        populated((weft_config){.threads = 1, .one_by_one = true}),
        populated((weft_config){.threads = 1}),
        populated((weft_config){.threads = 2}),
        populated((weft_config){.threads = 3, .min_handoff_ns = 1}),
        populated((weft_config){.threads = 8, .min_handoff_ns = 1}),
    };
    for (int frame = 0; frame < FRAMES; frame++) {
        uint64_t expected = 0;
        for (int way = 0; way < WAYS; way++) {
            weft_status status = weft_update(worlds[way], 0.012F * (float)(frame % 4));
            uint64_t hash = weft_world_hash(worlds[way]);
            const char *broken = weft_world_verify(worlds[way]);
            expected = way == 0 ? hash : expected;
            if (status != WEFT_OK || broken || hash != expected) {
                printf("frame %d, way %d: %s, %s\n", frame, way, weft_status_text(status), broken ? broken : "differs");
                return 0;
            }
        }
    }
    for (int way = 0; way < WAYS; way++) {
        weft_world_destroy(worlds[way]);
    }
    puts("same");
    return 0;
}
