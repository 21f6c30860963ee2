#include "game/systems/notice.h"

static inline void game_notice(const game_notice_ctx *ctx, game_notice_row row) {
    (void)row;
    game_Totals_changed_sum(ctx->sum.totals.changed, 1);
}
