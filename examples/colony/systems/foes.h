/* The search that fighters, banners and frightened workers share. */
#ifndef COLONY_FOES_H
#define COLONY_FOES_H

#include "colony/indexes/living.h"
#include "weft_math_plane.h"

typedef struct foe {
    weft_entity entity; /* null if there is none in sight */
    weft_math_Vec2 at;
} foe;

static inline foe nearest_foe(colony_living_index_handle living, colony_Side side, weft_math_Vec2 at, float sight) {
    foe nearest = {0};
    float least = INFINITY;
    WEFT_EACH_WITHIN(colony_living, other, living, sight, at.x, at.y) {
        if (other.health->side != side && other.distance2 < least) {
            least = other.distance2;
            nearest = (foe){other.entity, other.position->at};
        }
    }
    return nearest;
}

#endif
