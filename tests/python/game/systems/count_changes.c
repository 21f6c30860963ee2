#include "game/systems/count_changes.h"

static inline void game_count_changes(const game_count_changes_ctx *ctx, game_count_changes_row row) {
    (void)row;
    ctx->res.score->changed++;
}
