#include "weft_motion/systems/turn.h"

#include "weft_transform_parents.h"

static inline void weft_motion_turn(const weft_motion_turn_ctx *ctx, weft_motion_turn_row row) {
    weft_motion_Heading *heading = row.heading;
    if (heading->follows_direction && row.direction && row.direction->throttle != 0) {
        weft_transform_World2D parent = weft_transform_World2D_default();
        weft_parent_world_2d(ctx->entities, ctx->lookup.world2d, row.entity, &parent);
        heading->target = weft_pose_angle_to_face(parent.pose, row.transform2d->scale, row.direction->vector);
    }
    float *angle = &row.transform2d->rotation;
    float left = weft_angle_between(*angle, heading->target);
    float most = weft_max(0, heading->turn_rate * ctx->time.dt);
    *angle = fabsf(left) <= most ? heading->target : *angle + (left < 0 ? -most : most);
    *angle =
        fabsf(*angle) < 360 ? *angle : weft_angle_wrap(*angle); /* chasing a target in circles loses no precision */
}
