#include "weft_motion/systems/drift_2d.h"

#include "weft_transform_parents.h"

static inline void weft_motion_drift_2d(const weft_motion_drift_2d_ctx *ctx, weft_motion_drift_2d_row row) {
    weft_shift_in_world_2d(ctx->entities, ctx->lookup.world2d, row.entity, row.transform2d,
                           weft_vec2_scale(row.velocity2d->linear, ctx->time.dt));
}
