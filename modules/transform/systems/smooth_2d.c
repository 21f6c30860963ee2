#include "weft_transform/systems/smooth_2d.h"

#include "weft_transform_pose.h"

static inline void weft_transform_smooth_2d(const weft_transform_smooth_2d_ctx *ctx, weft_transform_smooth_2d_row row) {
    weft_transform_World2D *placed = row.world2d;
    weft_transform_Smooth2D *smooth = row.smooth2d;
    smooth->previous = placed->track.snaps || !smooth->continuous ? placed->pose : placed->start;
    smooth->pose = weft_pose_lerp(smooth->previous, placed->pose, ctx->time.alpha);
    placed->track.shown = true;
}
