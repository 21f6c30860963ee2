/* Finding the space that a transform is relative to. Ancestors without a transform only group, and are passed over. */
#ifndef WEFT_TRANSFORM_PARENTS_H
#define WEFT_TRANSFORM_PARENTS_H

#include "weft/system.h"
#include "weft_transform/World2D.h"
#include "weft_transform/World3D.h"
#include "weft_transform_pose.h"

/* The World2D of an entity's nearest ancestor that has one; false if none has. */
static inline bool weft_parent_world_2d(weft_entities entities, weft_transform_World2D_lookup_handle lookup,
                                        weft_entity entity, weft_transform_World2D *out) {
    do {
        entity = weft_parent(entities, entity);
    } while (!weft_entity_is_null(entity) && !weft_transform_World2D_lookup(lookup, entity, out));
    return !weft_entity_is_null(entity);
}

/* The World3D of an entity's nearest ancestor that has one; false if none has. */
static inline bool weft_parent_world_3d(weft_entities entities, weft_transform_World3D_lookup_handle lookup,
                                        weft_entity entity, weft_transform_World3D *out) {
    do {
        entity = weft_parent(entities, entity);
    } while (!weft_entity_is_null(entity) && !weft_transform_World3D_lookup(lookup, entity, out));
    return !weft_entity_is_null(entity);
}

/* Moves an entity's transform by a shift along the world's axes, through the inverse of its parent's pose. */
static inline void weft_shift_in_world_2d(weft_entities entities, weft_transform_World2D_lookup_handle lookup,
                                          weft_entity entity, weft_transform_Transform2D *transform,
                                          weft_math_Vec2 shift) {
    weft_transform_World2D parent;
    if (weft_parent_world_2d(entities, lookup, entity, &parent)) {
        shift = weft_pose_shift_to_local(parent.pose, shift);
    }
    transform->position = weft_vec2_add(transform->position, shift);
}

/* The same in space. A parent that flattens space leaves the shift as it is. */
static inline void weft_shift_in_world_3d(weft_entities entities, weft_transform_World3D_lookup_handle lookup,
                                          weft_entity entity, weft_transform_Transform3D *transform,
                                          weft_math_Vec3 shift) {
    weft_transform_World3D parent;
    if (weft_parent_world_3d(entities, lookup, entity, &parent)) {
        parent.matrix.m[12] = parent.matrix.m[13] = parent.matrix.m[14] = 0;
        weft_math_Mat4 inverse = weft_mat4_invert_affine(&parent.matrix);
        shift = weft_mat4_apply(&inverse, shift);
    }
    transform->position = weft_vec3_add(transform->position, shift);
}

#endif
