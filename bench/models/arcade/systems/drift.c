#include "game/systems/drift.h"
#include "rules.h"

static inline void game_drift(const game_drift_ctx *ctx, game_drift_row row) {
    (void)ctx;
    row.position->x = (int16_t)((row.position->x + row.velocity->x) & MASK);
    row.position->y = (int16_t)((row.position->y + row.velocity->y) & MASK);
}
