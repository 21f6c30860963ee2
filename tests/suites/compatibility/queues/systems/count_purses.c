#include "queues/systems/count_purses.h"

static inline void queues_count_purses(const queues_count_purses_ctx *ctx) {
    if (ctx->current_schedule == &queues_audit_schedule && ctx->outlook.current_schedule == ctx->current_schedule) {
        ctx->local->purses = queues_Purse_count(ctx->view);
        ctx->outlook.local->looks += (uint32_t)weft_entity_count(ctx->outlook.view);
    }
}
