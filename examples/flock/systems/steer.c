#include "flock/systems/steer.h"

#include "weft_collision_grid.h"

/* Points along `away`: at length 1 from close by, fading to nothing at `reach`. */
static weft_math_Vec2 shy(weft_math_Vec2 away, float reach) {
    float distance = weft_vec2_length(away);
    return weft_vec2_scale(away, distance > 0 && distance < reach ? (reach - distance) / (reach * distance) : 0);
}

static inline void flock_steer(const flock_steer_ctx *ctx, flock_steer_row row) {
    const flock_Temper *temper = ctx->res.temper;
    weft_math_Vec2 here = row.transform2d->position;
    weft_math_Vec2 pull = {0};
    weft_math_Vec2 offsets = {0};
    weft_math_Vec2 velocities = {0};
    float seen = 0; /* the bird itself included */
    WEFT_EACH_NEAR(other, weft_grid_circle(ctx->res.grid, here, FLOCK_SIGHT, FLOCK_BIRDS | FLOCK_HAWKS)) {
        weft_math_Vec2 away = weft_vec2_sub(here, weft_rect_centre(other->box));
        weft_motion_Velocity2D velocity;
        if (other->layer == FLOCK_HAWKS) {
            pull = weft_vec2_add_scaled(pull, shy(away, FLOCK_TERROR), temper->fear);
        } else if (weft_motion_Velocity2D_lookup(ctx->lookup.velocity2d, other->entity, &velocity)) {
            pull = weft_vec2_add_scaled(pull, shy(away, FLOCK_SIGHT / 2), temper->separation);
            offsets = weft_vec2_sub(offsets, away);
            velocities = weft_vec2_add(velocities, weft_vec2_sub(velocity.linear, row.velocity2d->linear));
            seen++;
        }
    }
    pull = weft_vec2_add_scaled(pull, offsets, temper->cohesion / weft_max(seen, 1));
    row.steering->pull = weft_vec2_add_scaled(pull, velocities, temper->alignment / weft_max(seen, 1));
}
