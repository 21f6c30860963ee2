#include "game/systems/move_predators.h"
#include "rules.h"

static inline void game_move_predators(const game_move_predators_ctx *ctx, game_move_predators_row row) {
    *row.place = wander(*row.place, mix(row.identity->number, 2 * (uint32_t)ctx->time.tick + 5), ctx->res.grid);
}
