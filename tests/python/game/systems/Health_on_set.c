#include "game/systems/Health_on_set.h"

static inline void game_Health_on_set(const game_Health_on_set_ctx *ctx, weft_entity entity, game_Health *value) {
    (void)entity, (void)value;
    ctx->res.score->sets++;
}
