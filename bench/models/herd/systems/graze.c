#include "game/systems/graze.h"
#include "rules.h"

/* No branch depends on the cell, so the cache misses of many rows overlap. */
static inline void game_graze(const game_graze_ctx *ctx, game_graze_row row) {
    const game_Meadow *meadow = ctx->res.meadow;
    uint32_t cell = cell_of(*row.place, ctx->res.grid);
    int first = meadow->first.items[cell].prey == row.identity->number;
    int hunted = meadow->first.items[cell].predator != GAME_NOBODY;
    int ripe = meadow->wait.items[cell] == 0;
    row.meal->gain = (int8_t)(-first & (ripe * GAME_GRASS_GAIN + hunted * GAME_CAUGHT));
}
