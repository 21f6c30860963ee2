#include "stages/systems/hunt.h"

static inline void stages_hunt(const stages_hunt_ctx *ctx) {
    stages_Pause_enter_handle enter = ctx->enter.pause;
    ctx->res.score->points += (uint32_t)ctx->events.howl.count;
    if (ctx->state.pause == STAGES_PAUSE_RUNNING) {
        stages_Pause_queue_enter(enter, STAGES_PAUSE_PAUSED);
    }
}
