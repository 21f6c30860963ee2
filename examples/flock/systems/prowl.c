#include "flock/systems/prowl.h"

#include "weft_math_random.h"

static inline void flock_prowl(const flock_prowl_ctx *ctx, flock_prowl_row row) {
    row.whim->turn = weft_clamp(row.whim->turn + weft_random_between(&row.whim->random, -12, 12), -70, 70);
    row.velocity2d->linear = weft_vec2_rotate(row.velocity2d->linear, row.whim->turn * ctx->time.dt);
}
