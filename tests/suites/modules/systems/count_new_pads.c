#include "game/systems/count_new_pads.h"

static inline void game_count_new_pads(const game_count_new_pads_ctx *ctx, game_count_new_pads_row row) {
    (void)ctx;
    row.dented->hits++;
}
