#include "ball/systems/announce_pause.h"

#include <stdio.h>

static inline void ball_announce_pause(const ball_announce_pause_ctx *ctx) {
    WEFT_EACH(ball_announce_pause_balls, ball, ctx) {
        printf("%.2f s: %s at height %.2f\n", ctx->time.elapsed, ctx->res.settings->paused ? "paused" : "resumed",
               (double)ball.flight->height);
    }
}
