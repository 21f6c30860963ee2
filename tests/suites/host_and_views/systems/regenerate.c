#include "game/systems/regenerate.h"

static inline void game_regenerate(const game_regenerate_ctx *ctx, game_regenerate_row row) {
    (void)ctx;
    row.health->points++;
}
