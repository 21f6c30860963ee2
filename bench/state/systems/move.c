#include "bench/systems/move.h"

static inline void bench_move(const bench_move_ctx *ctx, bench_move_row row) {
    row.position->x += row.velocity->x * ctx->time.dt;
    row.position->y += row.velocity->y * ctx->time.dt;
    row.position->z += row.velocity->z * ctx->time.dt;
}
