#include "game/systems/double_mote.h"

#include "thread_log.h"

static inline void game_double_mote(const game_double_mote_ctx *ctx, game_double_mote_row row) {
    (void)ctx;
    row.mote->value *= 2;
    thread_log_row_of(1);
}
