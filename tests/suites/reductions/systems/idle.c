#include "game/systems/idle.h"

static inline void game_idle(const game_idle_ctx *ctx, game_idle_row row) {
    (void)ctx, (void)row;
}
