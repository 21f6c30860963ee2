#include "game/systems/turn.h"

static inline void game_turn(const game_turn_ctx *ctx, game_turn_row row) {
    (void)ctx;
    row.spin->angle += 100;
}
