#include "queues/systems/Purse_on_add.h"

static inline void queues_Purse_on_add(const queues_Purse_on_add_ctx *ctx, weft_entity entity, queues_Purse *value) {
    (void)entity;
    value->coins = ctx->current_schedule ? 0 : value->coins;
}
