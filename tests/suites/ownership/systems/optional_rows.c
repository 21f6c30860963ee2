#include "game/systems/optional_rows.h"

#include "script.h"

static inline void game_optional_rows(const game_optional_rows_ctx *ctx, game_optional_rows_row row) {
    if (the_script.optional_row && row.bag) {
        the_script.optional_row(ctx->heap, row.entity, row.bag);
    }
}
