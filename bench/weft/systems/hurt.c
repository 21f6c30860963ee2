#include "bench/systems/hurt.h"

static inline void bench_hurt(const bench_hurt_ctx *ctx, bench_hurt_row row) {
    (void)ctx;
    int32_t harm = row.damage->attack - row.damage->defence;
    row.health->hp -= harm > 0 ? harm : 0;
}
