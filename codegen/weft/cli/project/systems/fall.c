#include "game/systems/fall.h"

static inline void game_fall(const game_fall_ctx *ctx, game_fall_row row) {
    row.velocity->y -= ctx->res.physics->gravity * ctx->time.dt;
}
