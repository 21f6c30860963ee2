#include "game/systems/bump_mote.h"

#include "witness.h"

static inline void game_bump_mote(const game_bump_mote_ctx *ctx, game_bump_mote_row row) {
    (void)ctx;
    row.mote->value++;
    witness_row_of(2);
}
