#include "game/systems/nudge.h"

#include "script.h"

static inline void game_nudge(const game_nudge_ctx *ctx, game_nudge_row row) {
    if (the_script.nudges && row.entity.index % the_script.every == 0) {
        game_Tile_cell_y_sum(ctx->sum.tile.cell.y, row.entity, 1);
    }
}
