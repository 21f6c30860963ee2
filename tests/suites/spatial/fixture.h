#ifndef SPATIAL_FIXTURE_H
#define SPATIAL_FIXTURE_H

#include "space.h"
#include "support/test.h"

/* From 0 up to 1. */
static inline double draw(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(*seed >> 11) * 0x1p-53;
}

static inline double clamped(double x, double limit) {
    return x < -limit ? -limit : x < limit ? x : limit;
}

/* Its site is as near to its place as the site's types allow. */
static inline weft_entity add_point(weft_world *world, double x, double y, double z) {
    space_Point point = space_Point_default();
    point.place.at = (space_Triple){(float)x, (float)y, (float)z};
    point.site = (space_Site){(int32_t)clamped(x, INT32_MAX), y, (int16_t)clamped(z, INT16_MAX)};
    point.load.number = (uint32_t)weft_entity_count(world);
    return space_Point_spawn(world, &point);
}

static inline void scatter_points(weft_world *world, size_t count, double from, double to) {
    uint64_t seed = count + weft_entity_count(world);
    for (size_t i = 0; i < count; i++) {
        double at[3];
        for (size_t a = 0; a < 3; a++) {
            at[a] = from + (to - from) * draw(&seed);
        }
        add_point(world, at[0], at[1], at[2]);
    }
}

/* Searches all four indexes of points in every way. Returns how many entities were found, and fails the test unless
 * they are the ones that a pass over all the points finds. */
size_t check_search(weft_world *world, double radius, double x, double y, double z);
/* The same around some of the points. */
size_t check_around_points(weft_world *world, double radius);

#endif
