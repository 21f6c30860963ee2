#include "game/systems/away_rows.h"

#include "thread_log.h"

static inline void game_away_rows(const game_away_rows_ctx *ctx, game_away_rows_row row) {
    (void)ctx;
    (void)row;
    thread_log_record();
}
