#include "bench/systems/ask_targets.h"

static inline void bench_ask_targets(const bench_ask_targets_ctx *ctx, bench_ask_targets_row row) {
    weft_entity_span holders = bench_attackers_lookup(ctx->index.attackers, row.entity);
    uint64_t sum = 0;
    for (size_t i = 0; i < holders.count; i++) {
        sum += holders.items[i].index;
    }
    ctx->res.round->sum += sum * row.entity.index;
}
