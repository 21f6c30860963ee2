#include "game/systems/drift.h"

static inline void game_drift(const game_drift_ctx *ctx, game_drift_row row) {
    row.position->x += 0.25F;
    row.position->y += (float)(ctx->time.tick % 3);
}
