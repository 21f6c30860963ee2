#include "keep/systems/breed.h"

static inline void keep_breed(const keep_breed_ctx *ctx) {
    uint32_t roll = (ctx->local->seed = ctx->local->seed * 1664525 + 1013904223) >> 16;
    weft_entity walker = keep_Walker_queue_spawn(ctx->spawn.walker, NULL);
    if (roll % 3 == 0) {
        keep_Heavy_queue_add(ctx->add.heavy, walker);
    }
    if (roll % 5 == 0) {
        weft_queue_set_parent(ctx->reparent, walker, ctx->local->last);
    }
    if (roll % 7 == 0) {
        weft_queue_set_name(ctx->rename, walker, "walker");
    }
    keep_Hit_emit(ctx->emit.hit, (keep_Hit){ctx->local->last, weft_string_of(roll % 2 == 0 ? "fall" : "old age")});
    ctx->local->last = walker;
}
