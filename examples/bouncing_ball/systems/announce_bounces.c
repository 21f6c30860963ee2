#include "ball/systems/announce_bounces.h"

#include <stdio.h>

static inline void ball_announce_bounces(const ball_announce_bounces_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.bounce.count; i++) {
        printf("%.2f s: bounced up at %.2f m/s\n", ctx->time.elapsed, (double)ctx->events.bounce.items[i].speed);
    }
}
