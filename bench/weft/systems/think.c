#include "bench/systems/think.h"

static inline void bench_think(const bench_think_ctx *ctx, bench_think_row row) {
    row.brain->rng = row.brain->rng * 1664525 + 1013904223;
    row.brain->timer += ctx->time.dt;
}
