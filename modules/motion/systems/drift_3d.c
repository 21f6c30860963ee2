#include "weft_motion/systems/drift_3d.h"

#include "weft_math_space.h"

static inline void weft_motion_drift_3d(const weft_motion_drift_3d_ctx *ctx, weft_motion_drift_3d_row row) {
    row.transform3d->position = weft_vec3_add_scaled(row.transform3d->position, row.velocity3d->linear, ctx->time.dt);
}
