#include "queues/systems/copy_purses.h"

static inline void queues_copy_purses(const queues_copy_purses_ctx *ctx) {
    ctx->local->purses = queues_Purse_count(ctx->main.view);
}
