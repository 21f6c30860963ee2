#include "game/systems/move.h"

static inline void game_move(const game_move_ctx *ctx, game_move_row row) {
    (void)ctx;
    row.position->x += row.velocity->x;
}
