#include "weft_shooter/systems/face_aim.h"

#include "weft_math_plane.h"
#include "weft_transform_parents.h"

static inline void weft_shooter_face_aim(const weft_shooter_face_aim_ctx *ctx, weft_shooter_face_aim_row row) {
    if (!row.aim2d->turns) {
        return;
    }
    weft_math_Vec2 aim = row.aim2d->direction;
    weft_transform_World2D parent;
    if (weft_parent_world_2d(ctx->entities, ctx->lookup.world2d, row.entity, &parent)) {
        aim = weft_vec2_rotate(aim, -parent.pose.rotation); /* a turret's heading is relative to its hull */
        aim.y = (parent.pose.scale.x < 0) != (parent.pose.scale.y < 0) ? -aim.y : aim.y;
    }
    row.heading->target = weft_vec2_angle(aim);
}
