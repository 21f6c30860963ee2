#include "game/systems/move.h"

/* No recording holds this, so changing it is like changing the code. */
float wind;

static inline void game_move(const game_move_ctx *ctx, game_move_row row) {
    (void)ctx;
    row.position->x += row.velocity->x + wind;
}
