#include "weft_collision/systems/fit_boxes.h"

#include "weft_collision_bodies.h"
#include "weft_collision_box.h"
#include "weft_collision_path.h"

#include <string.h>

/* A collider belongs to the nearest entity, from its own upwards, that collisions can move. Failing that it belongs to
 * the nearest with a velocity, and failing that to the topmost with a solid collider. An ancestor with a velocity but
 * neither a collider nor a rigid body only carries things, as a lift does its tiles, and nothing pushes it. */
static void weft_collision_find_body(const weft_collision_fit_boxes_ctx *ctx, weft_entity entity, bool moves,
                                     weft_collision_Sweep *sweep) {
    for (weft_entity above = entity; !sweep->movable;) {
        above = weft_parent(ctx->entities, above);
        if (weft_entity_is_null(above)) {
            return;
        }
        const weft_collision_Collider *collider = weft_collision_Collider_lookup_pointer(ctx->lookup.collider, above);
        if (weft_motion_Velocity2D_lookup_pointer(ctx->lookup.velocity2d, above)) {
            const weft_motion_RigidBody2D *rigid =
                weft_motion_RigidBody2D_lookup_pointer(ctx->lookup.rigid_body2d, above);
            sweep->movable = (collider || rigid) && weft_collision_mass(rigid) > 0;
            sweep->body = sweep->movable || !moves ? above : sweep->body;
            moves = true;
        } else if (!moves && collider && collider->response == WEFT_COLLISION_RESPONSE_SOLID) {
            sweep->body = above;
        }
    }
}

static bool weft_collision_edge_jumped(float from, float to) {
    return fabsf(to - from) > weft_grid_skin(to);
}

static bool weft_collision_box_jumped(weft_math_Rect from, weft_math_Rect to) {
    return weft_collision_edge_jumped(from.min.x, to.min.x) || weft_collision_edge_jumped(from.min.y, to.min.y) ||
           weft_collision_edge_jumped(from.max.x, to.max.x) || weft_collision_edge_jumped(from.max.y, to.max.y);
}

/* Where a box that has moved began the step. No path leads from or to infinity. */
static weft_math_Rect weft_collision_start_box(weft_collision_fit_boxes_row row, weft_math_Rect box) {
    weft_math_Rect start = weft_collider_box(row.collider, row.world2d->start);
    weft_math_Vec2 way = weft_vec2_sub(row.world2d->pose.position, row.world2d->start.position);
    return isfinite(way.x + way.y) && start.min.x <= start.max.x && start.min.y <= start.max.y ? start : box;
}

WEFT_INLINE bool weft_collision_same_bits(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

/* A body that has grown or turned round between steps has not jumped, though its boxes have. A solid one is swept from
 * where the last step left it, because the shortest way out of a wall that it now overlaps may be the far side. */
static void weft_collision_follow_shape(const weft_collision_fit_boxes_ctx *ctx, weft_collision_fit_boxes_row row,
                                        weft_math_Rect last) {
    weft_collision_Sweep *sweep = &row.hitbox->sweep;
    const weft_transform_World2D *body = weft_entity_equal(sweep->body, row.entity)
                                             ? row.world2d
                                             : weft_transform_World2D_lookup_pointer(ctx->lookup.world2d, sweep->body);
    if (!body) {
        return;
    }
    if (sweep->fresh && weft_collision_has_area(last) && weft_collision_has_area(sweep->start)) {
        weft_math_Vec2 was = weft_vec2_add(last.min, row.hitbox->anchor);
        if (fabsf(body->start.position.x - was.x) <= weft_grid_skin(was.x) &&
            fabsf(body->start.position.y - was.y) <= weft_grid_skin(was.y) && isfinite(was.x + was.y)) {
            sweep->start = last;
            sweep->fresh = sweep->plain = false;
        }
    }
    row.hitbox->anchor = weft_vec2_sub(body->pose.position, row.hitbox->box.min);
}

static inline void weft_collision_fit_boxes(const weft_collision_fit_boxes_ctx *ctx, weft_collision_fit_boxes_row row) {
    weft_math_Rect box = weft_collider_box(row.collider, row.world2d->pose);
    bool still = weft_collision_same_bits(&row.world2d->pose, &row.world2d->start, sizeof(weft_transform_Pose2D));
    weft_math_Rect start = still ? box : weft_collision_start_box(row, box);
    weft_collision_Sweep *sweep = &row.hitbox->sweep;
    weft_math_Rect last = row.hitbox->box;
    sweep->fresh = !weft_collision_same_rect(last, start) && weft_collision_box_jumped(last, start);
    sweep->start = start;
    sweep->target = box;
    sweep->turn = weft_vec2(0, 0);
    sweep->solved = false;
    row.hitbox->box = box;
    sweep->body = row.entity;
    sweep->movable = row.velocity2d && weft_collision_mass(row.rigid_body2d) > 0;
    sweep->plain = still;
    if (!sweep->movable && !weft_entity_is_null(row.world2d->track.space)) {
        weft_collision_find_body(ctx, row.entity, row.velocity2d != NULL, sweep);
        sweep->plain = still && weft_entity_equal(sweep->body, row.entity);
    }
    if (sweep->movable && row.collider->response == WEFT_COLLISION_RESPONSE_SOLID) {
        weft_collision_follow_shape(ctx, row, last);
    }
}
