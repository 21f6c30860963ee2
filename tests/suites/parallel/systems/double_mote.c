#include "game/systems/double_mote.h"

#include "witness.h"

static inline void game_double_mote(const game_double_mote_ctx *ctx, game_double_mote_row row) {
    (void)ctx;
    row.mote->value *= 2;
    witness_row_of(1);
}
