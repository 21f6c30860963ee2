#include "bench/systems/glance.h"

/* One search, so that the system's time is that of bringing the index up to date. */
static inline void bench_glance(const bench_glance_ctx *ctx) {
    ctx->res.round->sum += bench_plain_lookup(ctx->index.plain, (weft_entity){1, 1}).count;
}
