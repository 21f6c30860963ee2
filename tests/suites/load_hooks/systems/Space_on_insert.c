#include "game/systems/Space_on_insert.h"

static inline void game_Space_on_insert(const game_Space_on_insert_ctx *ctx, game_Space *value) {
    (void)ctx;
    value->object = engine_make('I');
}
