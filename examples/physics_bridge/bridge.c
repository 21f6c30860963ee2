#include "bridge.h"

static size_t state_size(void *user) {
    return engine_state_size(user);
}

static void save_state(void *user, void *bytes) {
    engine_save(user, bytes);
}

static void restore_state(void *user, const void *bytes, size_t size) {
    (void)size;
    engine_restore(user, bytes);
}

weft_world *bridge_create(engine *e, const weft_config *config) {
    weft_world *world = game_world_create(config);
    weft_outside_state state = {
        .name = "physics", .size = state_size, .save = save_state, .restore = restore_state, .user = e};
    if (!world || weft_world_include_state(world, &state) != WEFT_OK) {
        weft_world_destroy(world);
        return NULL;
    }
    game_Physics_resource(world)->engine = e;
    return world;
}
