#include "game/systems/hide_secrets.h"

static inline void game_hide_secrets(const game_hide_secrets_ctx *ctx, game_hide_secrets_row row) {
    (void)ctx;
    row.bag->secret = 100;
    row.bag->corners[0].secret = 20;
    row.bag->corners[1].secret = 3;
}
