#include "fort/systems/cheer.h"

static inline void fort_cheer(const fort_cheer_ctx *ctx) {
    ctx->res.score->points += 100;
}
