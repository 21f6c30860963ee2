#include "game/systems/dismiss.h"

static inline void game_dismiss(const game_dismiss_ctx *ctx, game_dismiss_row row) {
    (void)ctx;
    row.strength->total = 0;
}
