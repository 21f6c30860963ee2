#include "game/systems/hunt.h"
#include "rules.h"

static inline void game_hunt(const game_hunt_ctx *ctx, game_hunt_row row) {
    const game_Meadow *meadow = ctx->res.meadow;
    uint32_t cell = cell_of(*row.place, ctx->res.grid);
    int first = meadow->first.items[cell].predator == row.identity->number;
    row.meal->gain = (int8_t)((first & (meadow->first.items[cell].prey != GAME_NOBODY)) * GAME_PREY_GAIN);
}
