#include "game/systems/fall.h"

static inline void game_fall(const game_fall_ctx *ctx, game_fall_row row) {
    row.position->y -= GAME_PULL * ctx->time.dt * (row.enemy ? 2.0F : 1.0F);
    row.position->x = row.active ? (float)row.health->points : -1;
    if (row.shield && row.enabled.shield) {
        row.shield->strength--;
    }
}
