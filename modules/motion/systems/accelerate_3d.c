#include "weft_motion/systems/accelerate_3d.h"

#include "weft_math_space.h"

static inline void weft_motion_accelerate_3d(const weft_motion_accelerate_3d_ctx *ctx,
                                             weft_motion_accelerate_3d_row row) {
    weft_motion_RigidBody3D *body = row.rigid_body3d;
    weft_math_Vec3 velocity = {0};
    if (body->kind == WEFT_MOTION_BODY_KIND_DYNAMIC) {
        float dt = ctx->time.dt;
        weft_math_Vec3 gravity = ctx->res.gravity->acceleration;
        velocity = weft_vec3_add_scaled(row.velocity3d->linear, gravity, body->gravity_scale * dt);
        velocity = weft_vec3_add_scaled(velocity, body->force, body->mass > 0 ? dt / body->mass : 0);
        velocity = body->drag != 0 ? weft_vec3_scale(velocity, weft_exp(-body->drag * dt)) : velocity;
    }
    row.velocity3d->linear = velocity;
    body->force = (weft_math_Vec3){0};
}
