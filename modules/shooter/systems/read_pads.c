#include "weft_shooter/systems/read_pads.h"

#include "weft_shooter_pads.h"
#include "weft_transform_live.h"

static inline void weft_shooter_read_pads(const weft_shooter_read_pads_ctx *ctx, weft_shooter_read_pads_row row) {
    const weft_shooter_TwinStick *input = ctx->res.twin_stick;
    weft_shooter_Pad pad = weft_shooter_pad_of(input, row.controlled->pad);
    float push = weft_vec2_length(pad.move);
    if (row.direction) {
        bool moving = push > input->dead_zone;
        row.direction->vector = moving ? weft_vec2_normalize(pad.move) : row.direction->vector;
        row.direction->throttle = moving ? weft_min(push, 1) : 0;
    }
    weft_math_Vec2 aim = pad.aim;
    if (pad.aims_at_point) {
        aim = weft_vec2_sub(aim, weft_live_pose_2d(ctx->entities, ctx->lookup.transform2d, row.entity).position);
    }
    bool aiming = weft_vec2_length(aim) > (pad.aims_at_point ? 0 : input->dead_zone);
    if (row.aim2d && aiming) {
        row.aim2d->direction = weft_vec2_normalize(aim);
    }
    if (row.shoot) {
        float pull = weft_shooter_pull_of(input, pad);
        row.shoot->intensity = pull > 0 ? pull : weft_clamp(row.shoot->tap, 0, 1);
        row.shoot->released = pull == 0;
        row.shoot->tap = 0;
    }
}
