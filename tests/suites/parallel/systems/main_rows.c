#include "game/systems/main_rows.h"

#include "thread_log.h"

static inline void game_main_rows(const game_main_rows_ctx *ctx, game_main_rows_row row) {
    (void)ctx;
    (void)row;
    thread_log_record();
}
