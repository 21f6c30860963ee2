#include "game/systems/count_neighbours.h"

#include "weft_collision_grid.h"

static inline void game_count_neighbours(const game_count_neighbours_ctx *ctx, game_count_neighbours_row row) {
    WEFT_EACH_NEAR(other, weft_grid_circle(ctx->res.grid, row.world2d->pose.position, 2, UINT32_MAX)) {
        row.dented->hits = row.dented->hits * 31 + other->entity.index;
    }
}
