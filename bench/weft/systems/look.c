#include "bench/systems/look.h"

static inline void bench_look(const bench_look_ctx *ctx, bench_look_row row) {
    bench_Health health;
    if (bench_Health_lookup(ctx->lookup.health, row.target->entity, &health)) {
        row.target->seen += health.hp;
    }
}
