/* World transforms worked out from the local ones at the moment of the call, and reparenting that keeps them. */
#ifndef WEFT_TRANSFORM_LIVE_H
#define WEFT_TRANSFORM_LIVE_H

#include "weft/entity.h"
#include "weft_transform_parents.h"

/* Private: where parents and transforms are read from. It is `world`, or a body's handles if that is NULL. */
typedef struct weft_ancestry {
    const weft_world *world;
    const weft_entities *entities;
    const weft_transform_Transform2D_lookup_handle *lookup;
} weft_ancestry;

/* Private: an entity's parent. */
static inline weft_entity weft_ancestry_parent(weft_ancestry from, weft_entity entity) {
    return from.world ? weft_entity_parent(from.world, entity) : weft_parent(*from.entities, entity);
}

/* Private: combines the transforms of `entity` and its nearest `count - 1` ancestors under `above`. Poses must combine
 * from the root down. Halving the chain does that with little stack, however deep it is. */
static inline weft_transform_Pose2D weft_ancestry_combine(weft_ancestry from, weft_transform_Pose2D above,
                                                          weft_entity entity, size_t count) {
    for (; count > 1; count /= 2) {
        weft_entity upper = entity;
        for (size_t i = 0; i < count / 2; i++) {
            upper = weft_ancestry_parent(from, upper);
        }
        above = weft_ancestry_combine(from, above, upper, count - count / 2);
    }
    weft_transform_Transform2D own;
    bool found = from.world ? weft_transform_Transform2D_get(from.world, entity, &own)
                            : weft_transform_Transform2D_lookup(*from.lookup, entity, &own);
    return found ? weft_pose_combine(above, weft_pose_of(&own)) : above;
}

/* Private: the pose of an entity under all its ancestors. */
static inline weft_transform_Pose2D weft_ancestry_pose(weft_ancestry from, weft_entity entity) {
    size_t count = 0;
    for (weft_entity at = entity; !weft_entity_is_null(at); at = weft_ancestry_parent(from, at)) {
        count++;
    }
    return weft_ancestry_combine(from, weft_transform_Pose2D_default(), entity, count);
}

/* For a body or a hook: an entity's pose in the world, from its own and its ancestors' transforms as they are now. An
 * entity without a Transform2D is where its parent is, and the null entity is at the origin. */
static inline weft_transform_Pose2D
weft_live_pose_2d(weft_entities entities, weft_transform_Transform2D_lookup_handle lookup, weft_entity entity) {
    weft_ancestry from = {NULL, &entities, &lookup};
    return weft_ancestry_pose(from, entity);
}

/* The same for the host. */
static inline weft_transform_Pose2D weft_entity_pose_2d(const weft_world *world, weft_entity entity) {
    weft_ancestry from = {world, NULL, NULL};
    return weft_ancestry_pose(from, entity);
}

/* For the host: an entity's world matrix, from its own and its ancestors' transforms as they are now. */
static inline weft_math_Mat4 weft_entity_matrix_3d(const weft_world *world, weft_entity entity) {
    weft_math_Mat4 matrix = weft_math_Mat4_default();
    for (; !weft_entity_is_null(entity); entity = weft_entity_parent(world, entity)) {
        weft_transform_Transform3D own;
        if (weft_transform_Transform3D_get(world, entity, &own)) {
            weft_math_Mat4 local = weft_mat4_compose(own.position, own.rotation, own.scale);
            matrix = weft_mat4_mul(&local, &matrix);
        }
    }
    return matrix;
}

/* Private: rewrites one entity's Transform2D for its new parent, given the pose of its old one. */
static inline void weft_keep_pose_2d(weft_world *world, weft_entity entity, weft_transform_Pose2D old_space,
                                     weft_transform_Pose2D new_space) {
    weft_transform_Transform2D *transform = weft_transform_Transform2D_pointer(world, entity);
    *transform = weft_pose_relative(new_space, weft_pose_combine(old_space, weft_pose_of(transform)));
    weft_transform_World2D *placed = weft_transform_World2D_pointer(world, entity);
    if (placed) { /* it has not jumped, so its motion is still swept and smoothed */
        do {
            entity = weft_entity_parent(world, entity);
        } while (!weft_entity_is_null(entity) && !weft_transform_World2D_has(world, entity));
        placed->track.space = entity;
    }
}

/* Private: the same for a Transform3D. `change` takes the old parent's space to the new one's. */
static inline void weft_keep_pose_3d(weft_transform_Transform3D *transform, const weft_math_Mat4 *change) {
    weft_math_Mat4 local = weft_mat4_compose(transform->position, transform->rotation, transform->scale);
    local = weft_mat4_mul(change, &local);
    weft_mat4_decompose(&local, &transform->position, &transform->rotation, &transform->scale);
}

/* Private: the first of `from` and the later entities of `root`'s tree that has `component`, passing over the
 * descendants of `from` if `past`. */
static inline weft_entity weft_next_holder(const weft_world *world, const weft_component *component, weft_entity root,
                                           weft_entity from, bool past) {
    if (past) {
        while (!weft_entity_equal(from, root) && weft_entity_is_null(weft_entity_next_sibling(world, from))) {
            from = weft_entity_parent(world, from);
        }
        from = weft_entity_equal(from, root) ? weft_entity_null() : weft_entity_next_sibling(world, from);
    }
    while (!weft_entity_is_null(from) && !weft_component_has(world, component, from)) {
        from = weft_entity_next_descendant(world, root, from);
    }
    return from;
}

/* As weft_entity_set_parent, but the child and its descendants stay where they are in the world. It rewrites the
 * child's transforms, or where it has none, those of its nearest descendants. A Transform3D cannot hold a shear, so
 * under a parent that is scaled unevenly, a turned child keeps its position and the lengths of its axes. */
static inline weft_status weft_entity_reparent_in_place(weft_world *world, weft_entity child, weft_entity parent) {
    weft_entity old_parent = weft_entity_parent(world, child);
    weft_status status = weft_entity_set_parent(world, child, parent);
    if (status != WEFT_OK || weft_entity_equal(old_parent, parent)) {
        return status;
    }
    const weft_component *flat = &weft_transform_Transform2D_component;
    weft_transform_Pose2D old_pose = weft_entity_pose_2d(world, old_parent);
    weft_transform_Pose2D new_pose = weft_entity_pose_2d(world, parent);
    for (weft_entity at = weft_next_holder(world, flat, child, child, false); !weft_entity_is_null(at);
         at = weft_next_holder(world, flat, child, at, true)) {
        weft_keep_pose_2d(world, at, old_pose, new_pose);
    }
    const weft_component *solid = &weft_transform_Transform3D_component;
    weft_math_Mat4 old_matrix = weft_entity_matrix_3d(world, old_parent);
    weft_math_Mat4 new_matrix = weft_entity_matrix_3d(world, parent);
    weft_math_Mat4 inverse = weft_mat4_invert_affine(&new_matrix);
    weft_math_Mat4 change = weft_mat4_mul(&inverse, &old_matrix);
    for (weft_entity at = weft_next_holder(world, solid, child, child, false); !weft_entity_is_null(at);
         at = weft_next_holder(world, solid, child, at, true)) {
        weft_keep_pose_3d(weft_transform_Transform3D_pointer(world, at), &change);
    }
    return WEFT_OK;
}

/* Private: `data` is the child and then the parent. */
static inline void weft_apply_reparent_in_place(weft_world *world, const void *data) {
    const weft_entity *pair = (const weft_entity *)data;
    weft_entity_reparent_in_place(world, pair[0], pair[1]);
}

/* Queues weft_entity_reparent_in_place, for a body with `commands: {call: true}`. */
static inline weft_status weft_queue_reparent_in_place(weft_call_handle call, weft_entity child, weft_entity parent) {
    const weft_entity pair[] = {child, parent};
    return weft_queue_call(call, weft_apply_reparent_in_place, pair, sizeof pair);
}

#endif
