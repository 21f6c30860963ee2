#include "weft_collision/systems/separate.h"

#include "weft_collision_box.h"
#include "weft_transform_parents.h"

typedef weft_collision_separate_solids_row weft_collision_solid;

/* Zero for what a collision cannot move. */
static float weft_collision_inverse_mass(const weft_collision_separate_ctx *ctx, weft_collision_solid s) {
    weft_transform_World2D parent;
    if (!s.velocity2d || weft_parent_world_2d(ctx->entities, ctx->lookup.world2d, s.entity, &parent)) {
        return 0;
    }
    const weft_motion_RigidBody2D *body = s.rigid_body2d;
    return !body ? 1 : body->kind == WEFT_MOTION_BODY_KIND_DYNAMIC && body->mass > 0 ? 1 / body->mass : 0;
}

static weft_math_Vec2 weft_collision_velocity_of(weft_collision_solid s) {
    return s.velocity2d ? s.velocity2d->linear : weft_vec2(0, 0);
}

static void weft_collision_push(weft_collision_solid s, float share, weft_math_Vec2 way_out, weft_math_Vec2 kick) {
    if (share != 0) {
        weft_math_Vec2 shift = weft_vec2_scale(way_out, share);
        s.transform2d->position = weft_vec2_add(s.transform2d->position, shift);
        s.hitbox->box = weft_rect(weft_vec2_add(s.hitbox->box.min, shift), weft_vec2_add(s.hitbox->box.max, shift));
        s.velocity2d->linear = weft_vec2_add_scaled(s.velocity2d->linear, kick, share);
    }
}

/* The overlap is measured afresh, so that a box on two tiles of one floor is lifted once. */
static void weft_collision_part(const weft_collision_separate_ctx *ctx, weft_collision_solid a,
                                weft_collision_solid b) {
    weft_contact contact = weft_box_contact(a.hitbox->box, b.hitbox->box);
    float a_ease = weft_collision_inverse_mass(ctx, a);
    float b_ease = weft_collision_inverse_mass(ctx, b);
    if (contact.depth > 0 && a_ease + b_ease > 0) {
        float closing =
            weft_max(0, weft_vec2_dot(weft_vec2_sub(weft_collision_velocity_of(a), weft_collision_velocity_of(b)),
                                      contact.normal));
        float restitution = weft_max(a.collider->restitution, b.collider->restitution);
        weft_math_Vec2 way_out = weft_vec2_scale(contact.normal, contact.depth);
        weft_math_Vec2 kick = weft_vec2_scale(contact.normal, closing * (1 + restitution));
        weft_collision_push(a, -a_ease / (a_ease + b_ease), way_out, kick);
        weft_collision_push(b, b_ease / (a_ease + b_ease), way_out, kick);
    }
}

static inline void weft_collision_separate(const weft_collision_separate_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.collision.count; i++) {
        const weft_collision_Collision *collision = &ctx->events.collision.items[i];
        weft_collision_solid a;
        weft_collision_solid b;
        if (collision->response == WEFT_COLLISION_RESPONSE_SOLID &&
            weft_collision_separate_solids_get(ctx, collision->a, &a) &&
            weft_collision_separate_solids_get(ctx, collision->b, &b)) {
            weft_collision_part(ctx, a, b);
        }
    }
}
