#include "game/systems/roam.h"

/* A fused multiply-add would give another hash. */
static inline void game_roam(const game_roam_ctx *ctx, game_roam_row row) {
    row.position->x += row.speed->x * ctx->time.dt;
    row.position->y += (float)row.speed->y * ctx->time.dt;
}
