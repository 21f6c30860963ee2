#include "game/systems/show.h"

#include "script.h"

#include <sched.h>
#include <time.h>

static inline void game_show(const game_show_ctx *ctx) {
    ctx->res.picture->shown = ctx->res.picture->sum;
    if (ctx->res.switches->quit) {
        weft_queue_exit(ctx->exit, 3);
    }
    if (ctx->res.switches->meet && ctx->time.frame == 0) {
        for (time_t start = time(NULL); main_frames < 2 && time(NULL) - start < 20;) {
            sched_yield();
        }
        meetings += main_frames == 2;
    }
}
