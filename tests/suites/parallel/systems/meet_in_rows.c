#include "game/systems/meet_in_rows.h"

#include "thread_log.h"

static inline void game_meet_in_rows(const game_meet_in_rows_ctx *ctx, game_meet_in_rows_row row) {
    (void)ctx;
    row.mote->value++;
    unsigned place = thread_log_record();
    if (place == 1 || place == 2) {
        thread_log_rendezvous();
    }
}
