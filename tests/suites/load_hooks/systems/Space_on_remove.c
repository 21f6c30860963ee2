#include "game/systems/Space_on_remove.h"

static inline void game_Space_on_remove(const game_Space_on_remove_ctx *ctx, const game_Space *value) {
    (void)ctx;
    engine_free('i', value->object);
}
