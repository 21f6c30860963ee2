#include "game/systems/Health_on_clone.h"

static inline void game_Health_on_clone(const game_Health_on_clone_ctx *ctx, weft_entity entity, weft_entity source,
                                        game_Health *value) {
    (void)entity;
    (void)source;
    (void)value;
    ctx->res.tally->cloned++;
}
