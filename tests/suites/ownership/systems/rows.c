#include "game/systems/rows.h"

#include "script.h"

static inline void game_rows(const game_rows_ctx *ctx, game_rows_row row) {
    if (the_script.row) {
        the_script.row(ctx->heap, row.entity, row.bag);
    }
}
