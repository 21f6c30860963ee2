#include "queues/systems/counting.h"

static inline bool queues_counting(const queues_counting_ctx *ctx) {
    return ctx->current_schedule == weft_schedule_current(ctx->view);
}
