/* The geometry of colliders. */
#ifndef WEFT_COLLISION_BOX_H
#define WEFT_COLLISION_BOX_H

#include "weft_collision/Collider.h"
#include "weft_transform_pose.h"

/* The box of a collider at a pose. */
static inline weft_math_Rect weft_collider_box(const weft_collision_Collider *collider, weft_transform_Pose2D pose) {
    weft_math_Vec2 half =
        weft_vec2(fabsf(collider->half_size.x * pose.scale.x), fabsf(collider->half_size.y * pose.scale.y));
    if (collider->rotates) {
        float along = fabsf(weft_cos(pose.rotation));
        float across = fabsf(weft_sin(pose.rotation));
        half = weft_vec2(half.x * along + half.y * across, half.x * across + half.y * along);
    }
    return weft_rect_around(weft_pose_apply(pose, collider->offset), half);
}

/* How far, and which way, one box must move to leave another. */
typedef struct weft_contact {
    weft_math_Vec2 normal;
    float depth; /* positive if they overlap */
} weft_contact;

/* The shortest way for `b` out of `a`. Ties go to +x, -x, +y, -y, in that order. */
static inline weft_contact weft_box_contact(weft_math_Rect a, weft_math_Rect b) {
    const weft_contact ways[] = {{{1, 0}, a.max.x - b.min.x},
                                 {{-1, 0}, b.max.x - a.min.x},
                                 {{0, 1}, a.max.y - b.min.y},
                                 {{0, -1}, b.max.y - a.min.y}};
    weft_contact shortest = ways[0];
    for (size_t i = 1; i < 4; i++) {
        shortest = ways[i].depth < shortest.depth ? ways[i] : shortest;
    }
    return shortest;
}

#endif
