#include "bench/systems/revive.h"

static inline void bench_revive(const bench_revive_ctx *ctx, bench_revive_row row) {
    (void)ctx;
    row.health->hp = row.health->hp <= 0 ? row.health->max : row.health->hp;
}
