#include "weft_motion/systems/accelerate_2d.h"

#include "weft_math_plane.h"

static inline void weft_motion_accelerate_2d(const weft_motion_accelerate_2d_ctx *ctx,
                                             weft_motion_accelerate_2d_row row) {
    weft_motion_RigidBody2D *body = row.rigid_body2d;
    weft_math_Vec2 velocity = {0};
    if (body->kind == WEFT_MOTION_BODY_KIND_DYNAMIC) {
        float dt = ctx->time.dt;
        weft_math_Vec2 gravity = weft_vec2(ctx->res.gravity->acceleration.x, ctx->res.gravity->acceleration.y);
        velocity = weft_vec2_add_scaled(row.velocity2d->linear, gravity, body->gravity_scale * dt);
        velocity = weft_vec2_add_scaled(velocity, body->force, body->mass > 0 ? dt / body->mass : 0);
        velocity = body->drag != 0 ? weft_vec2_scale(velocity, weft_exp(-body->drag * dt)) : velocity;
    }
    row.velocity2d->linear = velocity;
    body->force = (weft_math_Vec2){0};
}
