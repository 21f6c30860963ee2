#include "bench/systems/cull.h"

static inline void bench_cull(const bench_cull_ctx *ctx, bench_cull_row row) {
    if (row.key->value % 2 != 0) {
        weft_queue_destroy(ctx->destroy, row.entity);
    }
}
