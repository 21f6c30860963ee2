#include "bench/systems/flip_mark.h"

static inline void bench_flip_mark(const bench_flip_mark_ctx *ctx, bench_flip_mark_row row) {
    if (row.key->value % 2 != 0 && ctx->time.frame % 2 == 0) {
        bench_Marked_queue_add(ctx->add.marked, row.entity);
    } else if (row.key->value % 2 != 0) {
        bench_Marked_queue_remove(ctx->remove.marked, row.entity);
    }
}
