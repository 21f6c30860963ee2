#include "game/systems/fall.h"

static inline void game_fall(const game_fall_ctx *ctx, game_fall_row row) {
    if (row.position->y > 0) {
        row.velocity->y -= ctx->res.physics->gravity * ctx->time.dt;
    }
}
