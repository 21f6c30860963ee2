#include "bench/systems/turn.h"

#include "harness.h"

/* Gives one holder in a hundred another target. The targets are the world's first entities. */
static inline void bench_turn(const bench_turn_ctx *ctx, bench_turn_row row) {
    uint32_t drawn = mix(row.entity.index + (ctx->res.round->frame << 20));
    if (drawn % 100 == 0) {
        row.plain->who.index = 1 + mix(drawn) % ctx->res.round->targets;
    }
}
