#include "game/systems/watch.h"

#include "callback.h"

static void *count_one(weft_tasks tasks, void *sum) {
    (void)tasks;
    ++*(uint64_t *)sum;
    return NULL;
}

static inline void game_watch(const game_watch_ctx *ctx) {
    fire_callback(IN_SYSTEM, NULL);
    game_Story *story = ctx->res.story;
    story->heard +=
        (uint32_t)(ctx->events.cry.count + ctx->events.knock.count + ctx->events.memo.count +
                   ctx->events.created.count + ctx->events.destroyed.count + ctx->events.added.note.count +
                   ctx->events.removed.note.count + ctx->events.removed.boss.count + ctx->events.inserted.boss.count);
    story->seen += (uint32_t)(game_watch_changed_count(ctx) + game_watch_moved_count(ctx) + ctx->entered.tracked.count +
                              ctx->left.tracked.count);
    WEFT_EACH(game_watch_ordered, row, ctx) {
        story->sum = story->sum * 31 + row.entity.index;
    }
    weft_future future;
    weft_task_start(ctx->tasks, &(weft_task){.run = count_one, .data = &story->sum}, &future);
    weft_future_wait(ctx->tasks, future, NULL);
}
