#include "flock/systems/flap.h"

#include "weft_math_plane.h"

static inline void flock_flap(const flock_flap_ctx *ctx, flock_flap_row row) {
    weft_math_Vec2 velocity = weft_vec2_add_scaled(row.velocity2d->linear, row.steering->pull, ctx->time.dt);
    weft_math_Vec2 cruising = weft_vec2_scale(weft_vec2_normalize(velocity), ctx->res.temper->cruise);
    row.velocity2d->linear = weft_vec2_lerp(velocity, cruising, 3 * ctx->time.dt);
}
