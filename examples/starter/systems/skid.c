#include "game/systems/skid.h"

#include <math.h>

static inline void game_skid(const game_skid_ctx *ctx, game_skid_row row) {
    if (row.position->y <= 0) {
        float speed = fabsf(row.velocity->x) - ctx->res.physics->friction * ctx->time.dt;
        row.velocity->x = speed > 0 ? copysignf(speed, row.velocity->x) : 0;
    }
}
