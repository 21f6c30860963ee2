#include "bench/systems/ponder.h"

#include "harness.h"

static inline void bench_ponder(const bench_ponder_ctx *ctx, bench_ponder_row row) {
    (void)ctx;
    row.brain->rng = scramble(row.brain->rng);
}
