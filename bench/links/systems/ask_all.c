#include "bench/systems/ask_all.h"

static inline void bench_ask_all(const bench_ask_all_ctx *ctx, bench_ask_all_row row) {
    weft_entity_span holders = bench_attackers_lookup(ctx->index.attackers, row.entity);
    uint64_t sum = 0;
    for (size_t i = 0; i < holders.count; i++) {
        sum += holders.items[i].index;
    }
    ctx->res.round->sum += sum * row.entity.index;
}
