#include "game/systems/sum_in_tasks.h"

#include <stdatomic.h>

static void add_range(void *total, size_t first, size_t count) {
    for (size_t i = first; i < first + count; i++) {
        *(_Atomic uint64_t *)total += i;
    }
}

static void *add_thousand(weft_tasks tasks, void *total) {
    weft_parallel_for(tasks, 1000, 100, add_range, total);
    return total;
}

static void *wait_then_double(weft_tasks tasks, void *total) {
    weft_future inner = {0};
    weft_task_start(tasks, &(weft_task){.run = add_thousand, .data = total}, &inner);
    weft_future_wait(tasks, inner, NULL);
    *(_Atomic uint64_t *)total *= 2U;
    return total;
}

static inline void game_sum_in_tasks(const game_sum_in_tasks_ctx *ctx) {
    _Atomic uint64_t total = 0;
    weft_future first = {0};
    weft_future second = {0};
    weft_task_start(ctx->tasks, &(weft_task){.run = add_thousand, .data = &total}, &first);
    weft_task_start(ctx->tasks, &(weft_task){wait_then_double, &total, &first, 1}, &second);
    weft_future_wait(ctx->tasks, second, NULL);
    weft_future_drop(ctx->tasks, first);
    ctx->res.sum->total += total;
}
