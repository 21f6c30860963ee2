#include "weft_motion/systems/drift_2d.h"

#include "weft_motion_travel.h"

static inline void weft_motion_drift_2d(const weft_motion_drift_2d_ctx *ctx, weft_motion_drift_2d_row row) {
    weft_motion_travel(ctx->entities, ctx->lookup.world2d, row.entity, row.transform2d, row.velocity2d->linear,
                       ctx->time);
}
