/* Where the spawns of a batch go and which way they face, in the emitter's space. */
#ifndef WEFT_SPAWN_PLACER_H
#define WEFT_SPAWN_PLACER_H

#include "weft_math_random.h"
#include "weft_spawn/Initialiser.h"
#include "weft_spawn/Placer.h"

/* A point on the edge of a rectangle, every metre of it as likely as any other. */
static inline weft_math_Vec2 weft_random_on_edge(weft_math_Random *generator, weft_math_Rect rect) {
    weft_math_Vec2 size = weft_rect_size(rect);
    float along = weft_random_between(generator, 0, size.x + size.y);
    weft_math_Vec2 side = weft_random_below(generator, 2) == 0 ? rect.min : rect.max;
    return along < size.x ? weft_vec2(rect.min.x + along, side.y) : weft_vec2(side.x, rect.min.y + (along - size.x));
}

/* Private: the place of a batch's spawn number `index`, when `earlier` were spawned before the batch. */
static inline weft_math_Vec2 weft_spawn_place(const weft_spawn_Placer *placer, uint32_t earlier, uint32_t index,
                                              weft_math_Random *generator) {
    weft_math_Vec2 place = {0, 0};
    if (placer->kind == WEFT_SPAWN_PLACER_KIND_IN_BOUNDS) {
        place = weft_random_in_rect(generator, placer->bounds);
    } else if (placer->kind == WEFT_SPAWN_PLACER_KIND_ON_EDGE) {
        place = weft_random_on_edge(generator, placer->bounds);
    } else if (placer->kind == WEFT_SPAWN_PLACER_KIND_ALONG_AXIS) {
        place = weft_vec2_scale(placer->axis, (float)index);
    } else if (placer->kind == WEFT_SPAWN_PLACER_KIND_OVER_POINTS && placer->points.count != 0) {
        place = placer->points.items[(earlier + index) % placer->points.count];
    }
    return weft_vec2_add(placer->offset, place);
}

/* Private: the angle of spawn number `index` of `count`. A fan gives each an equal slice of the arc, so 360 makes a
 * ring. */
static inline float weft_spawn_angle(const weft_spawn_Initialiser *initialiser, uint32_t index, uint32_t count,
                                     weft_math_Random *generator) {
    if (initialiser->spread == 0) {
        return initialiser->angle;
    }
    float share = initialiser->fan ? ((float)index + 0.5F) / (float)count : weft_random_unit(generator);
    return initialiser->angle + (share - 0.5F) * initialiser->spread;
}

#endif
