#include "game/systems/move.h"
#include "code.h"

static inline void game_move(const game_move_ctx *ctx, game_move_row row) {
    float step = ctx->res.input->speed * ctx->time.dt * (ctx->time.frame >= faster_from_frame ? 2.0F : 1.0F);
    row.position->x += step;
}
