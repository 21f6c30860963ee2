#include "game/systems/home_rows.h"

#include "thread_log.h"

static inline void game_home_rows(const game_home_rows_ctx *ctx, game_home_rows_row row) {
    (void)ctx;
    (void)row;
    thread_log_record();
}
