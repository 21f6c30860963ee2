#include "queues/systems/take_keys.h"

static inline void queues_take_keys(const queues_take_keys_ctx *ctx) {
    (void)ctx->events.key.count;
}
