#include "game/systems/dent.h"

static inline void game_dent(const game_dent_ctx *ctx, game_dent_row row) {
    (void)ctx;
    row.dented->hits += 100;
}
