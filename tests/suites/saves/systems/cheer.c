#include "keep/systems/cheer.h"

static inline void keep_cheer(const keep_cheer_ctx *ctx) {
    ctx->res.game->sum += 20000;
}
