#include "bench/systems/age.h"

static inline void bench_age(const bench_age_ctx *ctx, bench_age_row row) {
    if (--row.lifetime->frames == 0) {
        weft_queue_destroy(ctx->destroy, row.entity);
    }
}
