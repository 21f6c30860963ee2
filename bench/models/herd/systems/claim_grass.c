#include "game/systems/claim_grass.h"
#include "rules.h"

static inline void game_claim_grass(const game_claim_grass_ctx *ctx, game_claim_grass_row row) {
    game_Meadow_first_prey_min(ctx->min.meadow.first.prey, cell_of(*row.place, ctx->res.grid), row.identity->number);
}
