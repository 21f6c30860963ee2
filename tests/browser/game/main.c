/* A game for the page to look at. Its argument is a number of balls to add. */
#include "game.h"
#include "weft/inspector.h"

#include <math.h>
#include <stdlib.h>

static weft_entity named(weft_world *world, const char *name, weft_entity parent) {
    weft_entity entity = weft_entity_create(world);
    weft_entity_set_name(world, entity, name);
    weft_entity_set_parent(world, entity, parent);
    return entity;
}

static weft_status populate(weft_world *world, size_t balls) {
    const weft_entity none = {0};
    weft_entity ship = named(world, "Ship", none);
    named(world, "Cook", named(world, "Galley", ship));

    game_Sample sample = game_Sample_default();
    sample.ratio = NAN;
    sample.friend_of = ship;
    weft_entity hostile = named(world, "<img src=x onerror=\"document.title='broken'\">", none);
    game_Sample_set(world, hostile, sample);

    weft_status status = WEFT_OK;
    for (size_t i = 0; i < balls && status == WEFT_OK; i++) {
        size_t row = i / 1000;
        game_Ball ball = game_Ball_with(.position = {(float)(i % 1000), (float)row});
        status = weft_entity_is_null(game_Ball_spawn(world, &ball)) ? WEFT_NO_MEMORY : WEFT_OK;
    }
    return status;
}

int main(int argc, char **argv) {
    weft_world *world = game_world_create(&(weft_config){.threads = 1});
    weft_status status = world ? weft_start(world) : WEFT_NO_MEMORY;
    if (status == WEFT_OK) {
        status = populate(world, argc > 1 ? strtoul(argv[1], NULL, 10) : 0);
    }
    weft_inspector *inspector = weft_inspector_attach(world, &(weft_inspector_options){.frames_per_second = 60});
    while (status == WEFT_OK && !weft_exit_requested(world, NULL)) {
        weft_inspector_poll(inspector);
        status = weft_update(world, 1.0F / 60);
    }
    weft_world_destroy(world);
    return status == WEFT_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
