#include "game/systems/curse.h"

static inline void game_curse(const game_curse_ctx *ctx, game_curse_row row) {
    game_Health_queue_add(ctx->add.health, row.entity, (game_Health){.points = 1});
    game_Cursed_queue_remove(ctx->remove.cursed, row.entity);
}
