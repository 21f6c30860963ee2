#include "game/systems/move.h"

static inline float moved(float place, int32_t speed, int32_t side) {
    int32_t to = (int32_t)place + speed;
    return (float)(to + (side & -(to < 0)) - (side & -(to >= side)));
}

static inline void game_move(const game_move_ctx *ctx, game_move_row row) {
    row.position->x = moved(row.position->x, row.velocity->x, (int32_t)ctx->res.box->side);
    row.position->y = moved(row.position->y, row.velocity->y, (int32_t)ctx->res.box->side);
}
