#include "game/systems/bump_mote.h"

#include "thread_log.h"

static inline void game_bump_mote(const game_bump_mote_ctx *ctx, game_bump_mote_row row) {
    (void)ctx;
    row.mote->value++;
    thread_log_row_of(2);
}
