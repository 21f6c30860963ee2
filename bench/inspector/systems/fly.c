#include "bench/systems/fly.h"

static inline void bench_fly(const bench_fly_ctx *ctx, bench_fly_row row) {
    row.position->x += row.velocity->x * ctx->time.dt;
    row.position->y += row.velocity->y * ctx->time.dt;
}
