#include "game/systems/watch_sprites.h"

static inline void game_watch_sprites(const game_watch_sprites_ctx *ctx, game_watch_sprites_row row) {
    (void)row;
    ctx->res.seen->sprites++;
}
