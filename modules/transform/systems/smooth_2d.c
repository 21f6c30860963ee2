#include "weft_transform/systems/smooth_2d.h"

#include "weft_transform_pose.h"

static inline void weft_transform_smooth_2d(const weft_transform_smooth_2d_ctx *ctx, weft_transform_smooth_2d_row row) {
    weft_transform_Smooth2D *smooth = row.smooth2d;
    if (!smooth->continuous) {
        smooth->previous = row.world2d->pose;
        smooth->continuous = true;
    }
    smooth->pose = weft_pose_lerp(smooth->previous, row.world2d->pose, ctx->time.alpha);
}
