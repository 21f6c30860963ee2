/* Adding a step's travel to a position without drift.
 *
 * At a steady speed, a plain sum of floats rounds the same way in every step, by an amount that depends on the distance
 * from the origin. The error grows until a body reaches a wall or leaves a ledge a whole step early or late. So, as in
 * Bresenham's line algorithm, some steps round up and others down, and the total stays within one float of the truth.
 * The tick takes the place of a running remainder, which would have to be saved. */
#ifndef WEFT_MOTION_TRAVEL_H
#define WEFT_MOTION_TRAVEL_H

#include "weft_transform_parents.h"

#include <float.h>
#include <string.h>

/* The distance between the floats near a normal number. */
static inline double weft_motion_spacing(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits &= 0x7F800000U; /* the exponent alone */
    memcpy(&value, &bits, sizeof bits);
    return (double)value * (double)FLT_EPSILON;
}

static inline float weft_motion_advance(float position, float way, uint64_t tick) {
    if (!(fabsf(position) >= FLT_MIN && fabsf(position) <= FLT_MAX && fabsf(way) <= FLT_MAX)) {
        return position + way;
    }
    double spacing = weft_motion_spacing(position);
    double floats = (double)way / spacing;
    double before = floats * (double)(uint32_t)tick;
    return position + (float)((rint(before + floats) - rint(before)) * spacing);
}

/* Moves a transform for one step at a velocity along the world's axes. */
static inline void weft_motion_travel(weft_entities entities, weft_transform_World2D_lookup_handle lookup,
                                      weft_entity entity, weft_transform_Transform2D *transform,
                                      weft_math_Vec2 velocity, weft_time time) {
    weft_math_Vec2 way = weft_vec2_scale(velocity, time.dt);
    weft_transform_World2D parent;
    if (weft_parent_world_2d(entities, lookup, entity, &parent)) {
        way = weft_pose_shift_to_local(parent.pose, way);
    }
    transform->position = weft_vec2(weft_motion_advance(transform->position.x, way.x, time.tick),
                                    weft_motion_advance(transform->position.y, way.y, time.tick));
}

#endif
