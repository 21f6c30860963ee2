#include "game/systems/Space_on_unload.h"

static inline void game_Space_on_unload(const game_Space_on_unload_ctx *ctx, const game_Space *value) {
    (void)ctx;
    engine_free('s', value->object);
}
