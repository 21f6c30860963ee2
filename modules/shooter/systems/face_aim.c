#include "weft_shooter/systems/face_aim.h"

#include "weft_transform_live.h"

static inline void weft_shooter_face_aim(const weft_shooter_face_aim_ctx *ctx, weft_shooter_face_aim_row row) {
    if (row.aim2d->turns) {
        weft_entity parent = weft_parent(ctx->entities, row.entity); /* a turret's heading is relative to its hull */
        weft_transform_Pose2D space = weft_live_pose_2d(ctx->entities, ctx->lookup.transform2d, parent);
        row.heading->target = weft_pose_angle_to_face(space, row.transform2d->scale, row.aim2d->direction);
    }
}
