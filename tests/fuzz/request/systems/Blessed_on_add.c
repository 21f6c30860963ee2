#include "game/systems/Blessed_on_add.h"

static inline void game_Blessed_on_add(const game_Blessed_on_add_ctx *ctx, weft_entity entity) {
    game_Health_store(ctx->store.health, entity, (game_Health){.points = 100});
}
