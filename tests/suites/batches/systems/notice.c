#include "game/systems/notice.h"

/* It never runs, so its change marks accumulate, and every move must carry them. */
static inline void game_notice(const game_notice_ctx *ctx, game_notice_row row) {
    (void)ctx;
    (void)row;
}
