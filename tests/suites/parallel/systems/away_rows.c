#include "game/systems/away_rows.h"

#include "witness.h"

static inline void game_away_rows(const game_away_rows_ctx *ctx, game_away_rows_row row) {
    (void)ctx;
    (void)row;
    witness_sign();
}
