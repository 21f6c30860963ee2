#include "game/systems/Health_on_add.h"

static inline void game_Health_on_add(const game_Health_on_add_ctx *ctx, weft_entity entity, game_Health *value) {
    (void)entity, (void)value;
    ctx->res.tally->healed++;
}
