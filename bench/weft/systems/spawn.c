#include "bench/systems/spawn.h"

#include "harness.h"

static inline void bench_spawn(const bench_spawn_ctx *ctx) {
    for (uint32_t i = 0; i < ctx->res.trial->entities; i++) {
        bench_Mover mover = {.velocity = {start_speed(i, 7), start_speed(i, 5), start_speed(i, 3)}};
        bench_Mover_queue_spawn(ctx->spawn.mover, &mover);
    }
}
