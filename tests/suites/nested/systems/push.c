#include "game/systems/push.h"

static inline void game_push(const game_push_ctx *ctx, game_push_row row) {
    (void)ctx;
    row.place->x++;
}
