#include "weft_transform/systems/place_2d.h"

#include "weft_transform_parents.h"
#include "weft_transform_pose.h"

/* Every entity is placed in every run, because a new parent changes none of a child's components. */
static inline void weft_transform_place_2d(const weft_transform_place_2d_ctx *ctx, weft_transform_place_2d_row row) {
    weft_transform_Pose2D local = weft_pose_of(row.transform2d);
    weft_transform_World2D parent;
    bool follows = weft_parent_world_2d(ctx->entities, ctx->lookup.world2d, row.entity, &parent);
    row.world2d->pose = follows ? weft_pose_combine(parent.pose, local) : local;
}
