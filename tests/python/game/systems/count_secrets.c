#include "game/systems/count_secrets.h"

static inline void game_count_secrets(const game_count_secrets_ctx *ctx, game_count_secrets_row row) {
    ctx->res.score->secrets += (uint32_t)(row.bag->secret + row.bag->corners[0].secret + row.bag->corners[1].secret);
}
