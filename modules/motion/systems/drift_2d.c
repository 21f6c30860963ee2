#include "weft_motion/systems/drift_2d.h"

#include "weft_math_plane.h"

static inline void weft_motion_drift_2d(const weft_motion_drift_2d_ctx *ctx, weft_motion_drift_2d_row row) {
    row.transform2d->position = weft_vec2_add_scaled(row.transform2d->position, row.velocity2d->linear, ctx->time.dt);
}
