#include "bench/systems/bounce.h"

static inline void bench_bounce(const bench_bounce_ctx *ctx, bench_bounce_row row) {
    (void)ctx;
    row.velocity->y = row.position->y < -2 ? 4 : row.velocity->y;
}
