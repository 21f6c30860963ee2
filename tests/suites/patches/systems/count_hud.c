#include "after/systems/count_hud.h"

static inline void after_count_hud(const after_count_hud_ctx *ctx) {
    ctx->res.tally->frames++;
}
