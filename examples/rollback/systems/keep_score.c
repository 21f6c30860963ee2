#include "duel/systems/keep_score.h"

static inline void duel_keep_score(const duel_keep_score_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.hit.count; i++) {
        ctx->res.score->hits[ctx->events.hit.items[i].shooter]++;
    }
}
