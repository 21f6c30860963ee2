#include "game/systems/fidget.h"

static inline void game_fidget(const game_fidget_ctx *ctx, game_fidget_row row) {
    (void)ctx;
    row.transform2d->position.y += 1;
    row.transform2d->rotation += 7;
    row.transform3d->position.x += 1;
}
