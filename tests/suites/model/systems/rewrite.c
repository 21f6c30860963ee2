#include "game/systems/rewrite.h"

#include "edits.h"

/* Writes every row, but changes only some. */
static inline void game_rewrite(const game_rewrite_ctx *ctx, game_rewrite_row row) {
    row.note->number = (row.note->number + (row.note->number == the_scenario.rewritten)) % 4;
    row.note->cache = the_scenario.cache;
    edit_text(ctx->heap, &row.note->text, row.note->number, the_scenario.edit_method);
}
