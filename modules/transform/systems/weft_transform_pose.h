/* Moving transforms, and going between an entity's space and the world's. */
#ifndef WEFT_TRANSFORM_POSE_H
#define WEFT_TRANSFORM_POSE_H

#include "weft_math_plane.h"
#include "weft_math_space.h"
#include "weft_transform/Pose2D.h"
#include "weft_transform/Size.h"
#include "weft_transform/Transform2D.h"
#include "weft_transform/Transform3D.h"
#include "weft_transform/World2D.h"

/* The pose of a transform that has no parent. */
static inline weft_transform_Pose2D weft_pose_of(const weft_transform_Transform2D *transform) {
    weft_transform_Pose2D pose = {transform->position, transform->rotation, transform->scale};
    return pose;
}

/* Where in the world a point of the pose's own space is. */
static inline weft_math_Vec2 weft_pose_apply(weft_transform_Pose2D pose, weft_math_Vec2 point) {
    return weft_vec2_add(pose.position, weft_vec2_rotate(weft_vec2_mul(point, pose.scale), pose.rotation));
}

/* Private: the quotient, axis by axis; zero where the scale is. */
static inline weft_math_Vec2 weft_vec2_unscale(weft_math_Vec2 v, weft_math_Vec2 scale) {
    return weft_vec2(scale.x != 0 ? v.x / scale.x : 0, scale.y != 0 ? v.y / scale.y : 0);
}

/* What a shift in the world is in the pose's own space. It is zero along an axis that the pose flattens. */
static inline weft_math_Vec2 weft_pose_shift_to_local(weft_transform_Pose2D pose, weft_math_Vec2 shift) {
    return weft_vec2_unscale(weft_vec2_rotate(shift, -pose.rotation), pose.scale);
}

/* Where a point of the world is in the pose's own space: the inverse of weft_pose_apply. */
static inline weft_math_Vec2 weft_pose_to_local(weft_transform_Pose2D pose, weft_math_Vec2 point) {
    return weft_pose_shift_to_local(pose, weft_vec2_sub(point, pose.position));
}

/* Whether a pose is a mirror image, which is when exactly one of its scales is negative. */
static inline bool weft_pose_is_mirrored(weft_transform_Pose2D pose) {
    return (pose.scale.x < 0) != (pose.scale.y < 0);
}

/* The pose of a child. Scales multiply axis by axis, so nothing is ever sheared; a mirrored parent reverses turns. */
static inline weft_transform_Pose2D weft_pose_combine(weft_transform_Pose2D parent, weft_transform_Pose2D child) {
    weft_transform_Pose2D pose = {weft_pose_apply(parent, child.position),
                                  parent.rotation + (weft_pose_is_mirrored(parent) ? -child.rotation : child.rotation),
                                  weft_vec2_mul(parent.scale, child.scale)};
    return pose;
}

/* The transform that puts a child of `parent` at `pose`: the inverse of weft_pose_combine. */
static inline weft_transform_Transform2D weft_pose_relative(weft_transform_Pose2D parent, weft_transform_Pose2D pose) {
    float turn = weft_pose_is_mirrored(parent) ? parent.rotation - pose.rotation : pose.rotation - parent.rotation;
    weft_transform_Transform2D child = {weft_pose_to_local(parent, pose.position), turn,
                                        weft_vec2_unscale(pose.scale, parent.scale)};
    return child;
}

/* The rotation at which a child of `parent` with this scale points its own +x along a direction of the world. */
static inline float weft_pose_angle_to_face(weft_transform_Pose2D parent, weft_math_Vec2 scale,
                                            weft_math_Vec2 direction) {
    weft_math_Vec2 local = weft_vec2_rotate(direction, -parent.rotation);
    bool backwards = scale.x < 0;
    return weft_atan2((parent.scale.y < 0) != backwards ? -local.y : local.y,
                      (parent.scale.x < 0) != backwards ? -local.x : local.x);
}

/* A pose between two, turning the short way. */
static inline weft_transform_Pose2D weft_pose_lerp(weft_transform_Pose2D from, weft_transform_Pose2D to, float share) {
    weft_transform_Pose2D pose = {weft_vec2_lerp(from.position, to.position, share),
                                  from.rotation + weft_angle_between(from.rotation, to.rotation) * share,
                                  weft_vec2_lerp(from.scale, to.scale, share)};
    return pose;
}

/* A pose as a matrix that leaves z alone. */
static inline weft_math_Mat4 weft_pose_matrix(weft_transform_Pose2D pose) {
    weft_math_Vec2 turn = weft_vec2_from_angle(pose.rotation);
    return weft_mat4(weft_vec3(turn.x * pose.scale.x, turn.y * pose.scale.x, 0),
                     weft_vec3(-turn.y * pose.scale.y, turn.x * pose.scale.y, 0), weft_vec3(0, 0, 1),
                     weft_vec3(pose.position.x, pose.position.y, 0));
}

/* The transform's own +x, in its parent's space. */
static inline weft_math_Vec2 weft_forward_2d(const weft_transform_Transform2D *transform) {
    return weft_vec2_from_angle(transform->rotation);
}

/* Moves along the transform's own axes, whatever its scale. */
static inline void weft_translate_2d(weft_transform_Transform2D *transform, weft_math_Vec2 by) {
    transform->position = weft_vec2_add(transform->position, weft_vec2_rotate(by, transform->rotation));
}

/* Turns, keeping the angle from 0 up to 360. */
static inline void weft_rotate_2d(weft_transform_Transform2D *transform, float degrees) {
    transform->rotation = weft_angle_wrap(transform->rotation + degrees);
}

/* Puts an entity at a position in its parent's space. The jump is neither swept nor smoothed, for its descendants too.
 * Outside the fixed steps, every new position counts as a teleport without this. */
static inline void weft_teleport_2d(weft_transform_Transform2D *transform, weft_transform_World2D *placed,
                                    weft_math_Vec2 position) {
    transform->position = position;
    placed->continuous = false;
}

/* The transform's own -z, in its parent's space. */
static inline weft_math_Vec3 weft_forward_3d(const weft_transform_Transform3D *transform) {
    return weft_vec3_rotate(weft_vec3(0, 0, -1), transform->rotation);
}

/* Moves along the transform's own axes, whatever its scale. */
static inline void weft_translate_3d(weft_transform_Transform3D *transform, weft_math_Vec3 by) {
    transform->position = weft_vec3_add(transform->position, weft_vec3_rotate(by, transform->rotation));
}

/* Turns about an axis of the transform's own space. */
static inline void weft_rotate_3d(weft_transform_Transform3D *transform, weft_math_Vec3 axis, float degrees) {
    transform->rotation = weft_quat_mul(transform->rotation, weft_quat_from_axis(axis, degrees));
}

/* Turns forward to a point of the parent's space, keeping +y up. */
static inline void weft_look_at_3d(weft_transform_Transform3D *transform, weft_math_Vec3 point) {
    weft_math_Vec3 to = weft_vec3_sub(point, transform->position);
    float yaw = weft_atan2(-to.x, -to.z);
    float pitch = weft_atan2(to.y, weft_vec2_length(weft_vec2(to.x, to.z)));
    transform->rotation = weft_quat_from_axis(weft_vec3(0, 1, 0), yaw);
    weft_rotate_3d(transform, weft_vec3(1, 0, 0), pitch);
}

/* The scale that gives a model its wanted size. Where the model is flat, `scale` stays. */
static inline weft_math_Vec3 weft_size_to_scale(const weft_transform_Size *size, weft_math_Vec3 scale) {
    return weft_vec3(size->model.x != 0 ? size->wanted.x / size->model.x : scale.x,
                     size->model.y != 0 ? size->wanted.y / size->model.y : scale.y,
                     size->model.z != 0 ? size->wanted.z / size->model.z : scale.z);
}

#endif
