#include "game/systems/Guarded_on_add.h"

static inline void game_Guarded_on_add(const game_Guarded_on_add_ctx *ctx, weft_entity entity) {
    (void)entity;
    ctx->res.tally->hooks++;
}
