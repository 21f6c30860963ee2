#include "bench/systems/fall.h"

static inline void bench_fall(const bench_fall_ctx *ctx, bench_fall_row row) {
    (void)ctx;
    row.velocity->y -= 0.125F;
}
