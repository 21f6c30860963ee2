#include "weft_collision/systems/confine.h"

#include "weft_collision_box.h"

typedef struct weft_collision_span {
    float low, high;
} weft_collision_span;

/* Moves back inside along one axis, and turns an outward velocity round. A box that cannot fit is centred. */
static void weft_collision_push_back(weft_collision_span box, weft_collision_span level, float restitution,
                                     float *position, float *velocity) {
    if (box.high - box.low > level.high - level.low) {
        *position += (level.low + level.high - box.low - box.high) / 2;
        *velocity = 0;
    } else if (box.high > level.high) {
        *position -= box.high - level.high;
        *velocity = *velocity > 0 ? 0 - *velocity * restitution : *velocity;
    } else if (box.low < level.low) {
        *position += level.low - box.low;
        *velocity = *velocity < 0 ? 0 - *velocity * restitution : *velocity;
    }
}

/* Shifts by whole extents of the level until the centre is inside; false if it was. */
static bool weft_collision_wrap(float centre, weft_collision_span level, float *position) {
    float extent = level.high - level.low;
    bool outside = (centre < level.low || centre > level.high) && extent > 0;
    if (outside) {
        *position -= floorf((centre - level.low) / extent) * extent;
    }
    return outside;
}

static inline void weft_collision_confine(const weft_collision_confine_ctx *ctx, weft_collision_confine_row row) {
    weft_math_Rect level = ctx->res.level->bounds;
    weft_collision_span across = {level.min.x, level.max.x};
    weft_collision_span up = {level.min.y, level.max.y};
    weft_math_Vec2 *position = &row.transform2d->position;
    weft_math_Rect box =
        row.collider ? weft_collider_box(row.collider, weft_pose_of(row.transform2d)) : weft_rect(*position, *position);
    if (row.confined->edge == WEFT_COLLISION_EDGE_DESPAWN) {
        if (box.max.x < across.low || box.min.x > across.high || box.max.y < up.low || box.min.y > up.high) {
            weft_queue_destroy(ctx->destroy, row.entity);
        }
    } else if (row.confined->edge == WEFT_COLLISION_EDGE_WRAP) {
        weft_math_Vec2 centre = weft_rect_centre(box);
        bool jumped = weft_collision_wrap(centre.x, across, &position->x);
        jumped = weft_collision_wrap(centre.y, up, &position->y) || jumped;
        if (jumped && row.smooth2d) {
            row.smooth2d->continuous = false;
        }
    } else {
        float restitution = row.confined->edge == WEFT_COLLISION_EDGE_BOUNCE ? row.confined->restitution : 0;
        weft_math_Vec2 still = {0};
        weft_math_Vec2 *velocity = row.velocity2d ? &row.velocity2d->linear : &still;
        weft_collision_push_back((weft_collision_span){box.min.x, box.max.x}, across, restitution, &position->x,
                                 &velocity->x);
        weft_collision_push_back((weft_collision_span){box.min.y, box.max.y}, up, restitution, &position->y,
                                 &velocity->y);
    }
}
