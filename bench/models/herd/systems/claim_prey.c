#include "game/systems/claim_prey.h"
#include "rules.h"

static inline void game_claim_prey(const game_claim_prey_ctx *ctx, game_claim_prey_row row) {
    game_Meadow_first_predator_min(ctx->min.meadow.first.predator, cell_of(*row.place, ctx->res.grid),
                                   row.identity->number);
}
