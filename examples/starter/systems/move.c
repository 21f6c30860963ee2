#include "game/systems/move.h"

static inline void game_move(const game_move_ctx *ctx, game_move_row row) {
    row.position->x += row.velocity->x * ctx->time.dt;
    row.position->y += row.velocity->y * ctx->time.dt;
    if (row.position->y < 0) {
        row.position->y = 0;
        row.velocity->y = 0;
    }
}
