#include "game/systems/Space_on_load.h"

static inline void game_Space_on_load(const game_Space_on_load_ctx *ctx, game_Space *value) {
    engine_expect(weft_world_user(ctx->world) == &the_engine);
    engine_expect(!value->object);
    value->object = engine_make('S');
}
