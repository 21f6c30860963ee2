#include "game/systems/move_prey.h"
#include "rules.h"

static inline void game_move_prey(const game_move_prey_ctx *ctx, game_move_prey_row row) {
    *row.place = wander(*row.place, mix(row.identity->number, 2 * (uint32_t)ctx->time.tick + 4), ctx->res.grid);
}
