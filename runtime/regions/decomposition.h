/* The grid of regions. Nothing here depends on the ranks.
 *
 * Regions are numbered by halving the grid across its longest axis, again and again. So any range of numbers is a
 * compact piece of space with a short border, and a rank's share can be such a range. Checkpoints rely on the
 * numbering. */
#ifndef WEFT_REGIONS_DECOMPOSITION_H
#define WEFT_REGIONS_DECOMPOSITION_H

#include "internal.h"

enum { REGION_AXES = 3, REGION_DIRECTIONS = 27, MAX_REGIONS = 1 << 20 };

typedef struct region_axis {
    double lower;
    double upper;
    uint32_t count;
    bool periodic;
} region_axis;

/* In two dimensions the third axis has one region. */
typedef struct decomposition {
    region_axis axes[REGION_AXES];
    size_t axis_count;
    uint32_t total;
    double reach;
} decomposition;

INTERNAL uint32_t decomposition_number(const decomposition *d, const uint32_t *cell);
INTERNAL void decomposition_cell(const decomposition *d, uint32_t number, uint32_t *cell);
/* Finds the region that is a step of -1, 0 or 1 away along each axis. False if there is none, or it is the same one. */
INTERNAL bool decomposition_neighbour(const decomposition *d, const uint32_t *cell, const int *steps, uint32_t *number);

/* Where the cell with this index begins. */
INTERNAL double axis_edge(const region_axis *axis, uint32_t index);
/* The cell of a finite coordinate. */
INTERNAL uint32_t axis_cell(const region_axis *axis, double x);
/* The signed number of cells on the shortest way from one to another. */
INTERNAL int axis_distance(const region_axis *axis, uint32_t from, uint32_t to);

static inline size_t direction_of(const int *steps) {
    return (size_t)(steps[0] + 1) + 3 * (size_t)(steps[1] + 1) + 9 * (size_t)(steps[2] + 1);
}

static inline void steps_of(size_t direction, int *steps) {
    for (size_t a = 0; a < REGION_AXES; a++, direction /= 3) {
        steps[a] = (int)(direction % 3) - 1;
    }
}

static inline double axis_length(const region_axis *axis) {
    return axis->upper - axis->lower;
}

#endif
