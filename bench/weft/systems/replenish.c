#include "bench/systems/replenish.h"

#include "harness.h"

static inline void bench_replenish(const bench_replenish_ctx *ctx) {
    for (uint32_t i = 0; i < ctx->res.trial->entities / 20; i++) {
        bench_Mortal mortal = bench_Mortal_default();
        mortal.velocity = (bench_Velocity){start_speed(i, 7), start_speed(i, 5), start_speed(i, 3)};
        bench_Mortal_queue_spawn(ctx->spawn.mortal, &mortal);
    }
}
