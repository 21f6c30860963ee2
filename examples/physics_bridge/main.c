/* Throws two pebbles in an outside physics engine, then goes back in time and throws them again. */
#include "bridge.h"

#include <stdio.h>
#include <stdlib.h>

static weft_entity throw_pebble(weft_world *world, engine_vec from, engine_vec velocity) {
    game_Pebble pebble = game_Pebble_default();
    pebble.position.at = from;
    pebble.ball.launch = velocity;
    return game_Pebble_spawn(world, &pebble);
}

static bool show(weft_world *world, const char *title, const engine *e) {
    printf("%s, with %zu in the engine:\n", title, engine_count(e));
    weft_status status = WEFT_OK;
    for (int frame = 0; frame < 3 && status == WEFT_OK; frame++) {
        status = weft_update(world, 0.25F);
    }
    return status == WEFT_OK;
}

static bool play(weft_world *world, const engine *e) {
    weft_entity first = throw_pebble(world, (engine_vec){0, 2}, (engine_vec){1, 0});
    throw_pebble(world, (engine_vec){5, 0}, (engine_vec){-2, 6});
    weft_snapshot *start = weft_snapshot_create(world);
    bool ok = start && show(world, "thrown", e) && weft_entity_destroy(world, first) == WEFT_OK &&
              show(world, "one destroyed", e) && weft_snapshot_restore(start, world) == WEFT_OK &&
              show(world, "restored", e);
    weft_snapshot_destroy(start);
    return ok;
}

int main(void) {
    engine *e = engine_create();
    weft_world *world = e ? bridge_create(e, &(weft_config){.fixed_dt = 0.25F}) : NULL;
    bool ok = world && play(world, e);
    weft_world_destroy(world);
    if (ok) {
        printf("world destroyed, with %zu in the engine\n", engine_count(e));
    }
    engine_destroy(e);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
