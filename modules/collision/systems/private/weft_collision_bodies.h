/* What collisions can move. */
#ifndef WEFT_COLLISION_BODIES_H
#define WEFT_COLLISION_BODIES_H

#include "weft_motion/RigidBody2D.h"

#include <math.h>

/* The mass of an entity that has a velocity, given its RigidBody2D or NULL. Zero if nothing can move it. */
static inline float weft_collision_mass(const weft_motion_RigidBody2D *body) {
    if (!body) {
        return 1;
    }
    return body->kind == WEFT_MOTION_BODY_KIND_DYNAMIC && body->mass > 0 && isfinite(body->mass) ? body->mass : 0;
}

#endif
