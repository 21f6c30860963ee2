/* A cell has one number in the whole world, and another in its region's meadow. */
#ifndef HERD_CELLS_H
#define HERD_CELLS_H

#include "herd/Place.h"
#include "herd/Plot.h"

static inline uint32_t cell_in_world(herd_Place place, const herd_Plot *plot) {
    return place.y * plot->world_side + place.x;
}

static inline uint32_t cell_in_meadow(herd_Place place, const herd_Plot *plot) {
    return (place.y - plot->y) * plot->width + place.x - plot->x;
}

#endif
