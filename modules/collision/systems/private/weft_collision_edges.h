/* Leaving the level, which both confining systems deal with. All of it is in the world's space. */
#ifndef WEFT_COLLISION_EDGES_H
#define WEFT_COLLISION_EDGES_H

#include "weft_collision/Confined.h"
#include "weft_collision_box.h"
#include "weft_transform_live.h"

/* An entity that the level holds in. */
typedef struct weft_collision_confined_box {
    weft_entity entity;
    weft_transform_Transform2D *transform;
    weft_transform_World2D *placed;
    bool has_parent;
    weft_transform_Pose2D parent, pose;
    weft_math_Rect box;
} weft_collision_confined_box;

/* Works out the rest from the first three members. `collider` may be NULL. */
static inline void weft_collision_locate(weft_collision_confined_box *c, const weft_collision_Collider *collider,
                                         weft_entities entities, weft_transform_Transform2D_lookup_handle lookup) {
    weft_entity parent = weft_parent(entities, c->entity);
    c->has_parent = !weft_entity_is_null(parent);
    c->pose = weft_pose_of(c->transform);
    if (c->has_parent) {
        c->parent = weft_live_pose_2d(entities, lookup, parent);
        c->pose = weft_pose_combine(c->parent, c->pose);
    }
    c->box = collider ? weft_collider_box(collider, c->pose) : weft_rect(c->pose.position, c->pose.position);
}

static inline void weft_collision_shift_confined(const weft_collision_confined_box *c, weft_math_Vec2 shift) {
    if (shift.x != 0 || shift.y != 0) {
        shift = c->has_parent ? weft_pose_shift_to_local(c->parent, shift) : shift;
        c->transform->position = weft_vec2_add(c->transform->position, shift);
    }
}

/* The whole extents of the level that bring a centre back inside. */
static inline float weft_collision_wrapping_shift(float centre, float low, float high) {
    float extent = high - low;
    return (centre < low || centre > high) && extent > 0 ? 0 - floorf((centre - low) / extent) * extent : 0;
}

static inline bool weft_collision_lets_out(weft_collision_Edge edge) {
    return edge == WEFT_COLLISION_EDGE_WRAP || edge == WEFT_COLLISION_EDGE_DESPAWN;
}

/* Wraps or despawns an entity if it has left the level. */
static inline void weft_collision_let_out(const weft_collision_confined_box *c, weft_collision_Edge edge,
                                          weft_math_Rect level, weft_destroy_handle destroy) {
    weft_math_Rect box = c->box;
    if (edge == WEFT_COLLISION_EDGE_WRAP) {
        weft_math_Vec2 centre = weft_rect_centre(box);
        weft_math_Vec2 shift = weft_vec2(weft_collision_wrapping_shift(centre.x, level.min.x, level.max.x),
                                         weft_collision_wrapping_shift(centre.y, level.min.y, level.max.y));
        weft_collision_shift_confined(c, shift);
        c->placed->continuous = c->placed->continuous && shift.x == 0 && shift.y == 0;
    } else if (box.max.x < level.min.x || box.min.x > level.max.x || box.max.y < level.min.y ||
               box.min.y > level.max.y) {
        weft_queue_destroy(destroy, c->entity);
    }
}

#endif
