#include "game/systems/sum_in_a_loop.h"

#include <stdatomic.h>

static void add_count(void *total, size_t first, size_t count) {
    (void)first;
    *(_Atomic uint64_t *)total += count;
}

static inline void game_sum_in_a_loop(const game_sum_in_a_loop_ctx *ctx) {
    _Atomic uint64_t total = 0;
    weft_parallel_for(ctx->tasks, 1000, 100, add_count, &total);
    ctx->res.sum->total += total;
}
