#include "ball/systems/fly.h"

static inline void ball_fly(const ball_fly_ctx *ctx, ball_fly_row row) {
    ball_Flight *flight = row.flight;
    flight->speed -= ctx->res.settings->gravity * ctx->time.dt;
    flight->height += flight->speed * ctx->time.dt;
    if (flight->height < 0) {
        flight->height = 0;
        flight->speed *= -0.75F;
        ball_Bounce_emit(ctx->emit.bounce, (ball_Bounce){.speed = flight->speed});
    }
}
