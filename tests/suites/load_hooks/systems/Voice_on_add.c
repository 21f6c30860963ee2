#include "game/systems/Voice_on_add.h"

static inline void game_Voice_on_add(const game_Voice_on_add_ctx *ctx, weft_entity entity, game_Voice *value) {
    (void)ctx;
    (void)entity;
    value->object = engine_make('V');
}
