#include "game/systems/meet_in_rows.h"

#include "witness.h"

static inline void game_meet_in_rows(const game_meet_in_rows_ctx *ctx, game_meet_in_rows_row row) {
    (void)ctx;
    row.mote->value++;
    unsigned place = witness_sign();
    if (place == 1 || place == 2) {
        witness_meet();
    }
}
