#include "game/systems/walk.h"

static inline void game_walk(const game_walk_ctx *ctx, game_walk_row row) {
    (void)ctx;
    row.place->x += 1;
    row.place->z += row.place->y;
}
