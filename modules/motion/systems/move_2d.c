#include "weft_motion/systems/move_2d.h"

#include "weft_motion_travel.h"

static inline void weft_motion_move_2d(const weft_motion_move_2d_ctx *ctx, weft_motion_move_2d_row row) {
    const weft_motion_Move2D *move = row.move2d;
    float dt = ctx->time.dt;
    weft_math_Vec2 velocity = row.velocity2d->linear;
    if (row.direction->throttle != 0) {
        velocity =
            weft_vec2_add_scaled(velocity, row.direction->vector, move->acceleration * row.direction->throttle * dt);
    } else if (weft_vec2_dot(velocity, velocity) > 1e-12F) {
        velocity = weft_vec2_scale(velocity, weft_pow(move->damping, dt));
    } else {
        velocity = weft_vec2(0, 0); /* decaying on would end in denormals, which are slow */
    }
    row.velocity2d->linear = weft_vec2_limit(velocity, move->top_speed);
    weft_motion_travel(ctx->entities, ctx->lookup.world2d, row.entity, row.transform2d, row.velocity2d->linear,
                       ctx->time);
}
