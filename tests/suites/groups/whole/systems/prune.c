#include "whole/systems/prune.h"

static void *describe(weft_tasks tasks, void *count) {
    (void)tasks;
    return *(const size_t *)count % 2 == 0 ? "even " : "odd ";
}

static inline void whole_prune(const whole_prune_ctx *ctx) {
    size_t pruned = 0;
    WEFT_EACH(whole_prune_plants, plant, ctx) {
        if (plant.seedling->height > 20) {
            weft_queue_destroy(ctx->destroy, plant.entity);
            pruned++;
        }
    }
    weft_future future;
    void *word = NULL;
    if (weft_task_start(ctx->tasks, &(weft_task){.run = describe, .data = &pruned}, &future) == WEFT_OK &&
        weft_future_wait(ctx->tasks, future, &word) == WEFT_OK) {
        weft_string_append(ctx->heap, &ctx->res.diary->text, word);
    }
}
