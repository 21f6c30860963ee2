#include "game/systems/Body_on_add.h"

static inline void game_Body_on_add(const game_Body_on_add_ctx *ctx, weft_entity entity, game_Body *value) {
    (void)ctx;
    (void)entity;
    value->object = engine_make('A');
}
