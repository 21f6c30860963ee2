#include "game/systems/Guarded_on_remove.h"

static inline void game_Guarded_on_remove(const game_Guarded_on_remove_ctx *ctx, weft_entity entity) {
    (void)entity;
    ctx->res.tally->hooks++;
}
