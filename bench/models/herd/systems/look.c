#include "game/systems/look.h"
#include "rules.h"

/* This only copies, so the cache misses of many rows overlap, and the systems that use the copy can be vectorised. */
static inline void game_look(const game_look_ctx *ctx, game_look_row row) {
    uint32_t cell = cell_of(*row.place, ctx->res.grid);
    *row.sight = (game_Sight){ctx->res.meadow->first.items[cell], ctx->res.meadow->wait.items[cell]};
}
