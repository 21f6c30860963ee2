/* Geometry that several bodies share. */
#ifndef COLONY_PLACES_H
#define COLONY_PLACES_H

#include "colony/Position.h"
#include "colony/constants.h"
#include "weft_math_random.h"

/* How near a worker must stand to what it handles. */
#define ARMS_LENGTH 0.9F

static inline float distance(weft_math_Vec2 a, weft_math_Vec2 b) {
    return weft_vec2_length(weft_vec2_sub(a, b));
}

/* `to` itself, if that is no further than `stride`. */
static inline weft_math_Vec2 step_towards(weft_math_Vec2 from, weft_math_Vec2 to, float stride) {
    return weft_vec2_add(from, weft_vec2_limit(weft_vec2_sub(to, from), stride));
}

static inline weft_math_Vec2 within_valley(weft_math_Vec2 at) {
    return weft_vec2(weft_clamp(at.x, 0.5F, COLONY_WIDTH - 0.5F), weft_clamp(at.y, 2.5F, COLONY_HEIGHT - 1.5F));
}

static inline weft_math_Vec2 somewhere_near(weft_math_Random *generator, weft_math_Vec2 centre, float radius) {
    weft_math_Vec2 direction = weft_random_direction(generator);
    return within_valley(weft_vec2_add_scaled(centre, direction, radius * sqrtf(weft_random_unit(generator))));
}

/* Where an entity is, or `otherwise` if a link has been cleared or was never set. */
static inline weft_math_Vec2 place_of(colony_Position_lookup_handle positions, weft_entity entity,
                                      weft_math_Vec2 otherwise) {
    const colony_Position *position = colony_Position_lookup_pointer(positions, entity);
    return position ? position->at : otherwise;
}

/* The open ground in front of a building, or `otherwise` if the building is gone. */
static inline weft_math_Vec2 yard_of(colony_Position_lookup_handle positions, weft_entity building,
                                     weft_math_Vec2 otherwise) {
    const colony_Position *position = colony_Position_lookup_pointer(positions, building);
    return position ? weft_vec2_add(position->at, weft_vec2(0, 2.5F)) : otherwise;
}

#endif
