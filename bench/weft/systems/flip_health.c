#include "bench/systems/flip_health.h"

static inline void bench_flip_health(const bench_flip_health_ctx *ctx, bench_flip_health_row row) {
    if (row.key->value % 2 != 0 && ctx->time.frame % 2 == 0) {
        bench_Health_queue_add(ctx->add.health, row.entity, (bench_Health){7, 7});
    } else if (row.key->value % 2 != 0) {
        bench_Health_queue_remove(ctx->remove.health, row.entity);
    }
}
