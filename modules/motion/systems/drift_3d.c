#include "weft_motion/systems/drift_3d.h"

#include "weft_transform_parents.h"

static inline void weft_motion_drift_3d(const weft_motion_drift_3d_ctx *ctx, weft_motion_drift_3d_row row) {
    weft_shift_in_world_3d(ctx->entities, ctx->lookup.world3d, row.entity, row.transform3d,
                           weft_vec3_scale(row.velocity3d->linear, ctx->time.dt));
}
