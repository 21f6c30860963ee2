#include "cells.h"

#include <float.h>

/* The bulk of the points is judged from a sample, less the few at either end that may be strays. */
enum { SAMPLE_SIZE = 64, SAMPLE_STRAYS = 2 };
/* A search reads a row of cells as one run, so narrower cells along x cost it nothing and spare it candidates. */
enum { MAX_CELLS_PER_SIDE = 4 };

/* Subtracting a number between x / 2 and x is exact, so this gives what fmod does, without the math library. */
double nearest_image(double x, double period) {
    double rest = x < 0 ? -x : x;
    double step = period;
    while (step <= rest / 2) {
        step *= 2;
    }
    while (rest >= period) {
        rest -= rest >= step ? step : 0;
        step /= 2;
    }
    return x >= 0 ? rest : rest > period / 2 ? period - rest : -rest;
}

/* Keeps the least values so far, in rising order. */
static void keep_least(double *least, double value) {
    for (size_t i = 0; i <= SAMPLE_STRAYS; i++) {
        if (value < least[i]) {
            double displaced = least[i];
            least[i] = value;
            value = displaced;
        }
    }
}

/* Returns the length of the range that holds nearly all the coordinates, and where it starts. */
static double bulk_of(const cell_range *range, const double *coordinates, size_t count, double *start) {
    double low[SAMPLE_STRAYS + 1] = {DBL_MAX, DBL_MAX, DBL_MAX};
    double high[SAMPLE_STRAYS + 1] = {DBL_MAX, DBL_MAX, DBL_MAX}; /* negated */
    for (size_t i = 0; i < min_size(count, SAMPLE_SIZE); i++) {
        /* Steps of the golden ratio do not fall into step with the rows of a lattice. */
        uint32_t fraction = (uint32_t)i * 0x9E3779B9U;
        double x = coordinates[count <= SAMPLE_SIZE ? i : (size_t)((uint64_t)count * fraction >> 32)];
        keep_least(low, x);
        keep_least(high, -x);
    }
    double from = low[SAMPLE_STRAYS];
    double to = -high[SAMPLE_STRAYS];
    if (!(from <= to)) {
        *start = 0;
        return 0;
    }
    double margin = to / 8 - from / 8;
    *start = greater(from - margin, range->lowest);
    return lesser(lesser(to + margin, range->highest) - *start, 0x1p500);
}

static double whole_part(double x) {
    return x < 0x1p52 ? (double)(int64_t)x : x;
}

/* How many cells of a side fit a period. */
static double cells_in_period(const cell_range *range, double side) {
    double count = whole_part(range->period / side);
    return lesser(greater(count, 1), 0x1p40);
}

/* How many cells cover a length. A period that is half full gets them all, since it could only fold by widening them.
 */
static double cells_to_cover(const cell_range *range, double length, double side) {
    double count = length > 0 ? lesser(whole_part(length / side) + 2, 0x1p40) : 1;
    return range->period != 0 && cells_in_period(range, side) < 2 * count ? cells_in_period(range, side) : count;
}

static double cover(const cell_layout *cells, const double *lengths, double side, double *counts) {
    for (size_t a = 0; a < MAX_AXES; a++) {
        counts[a] = cells_to_cover(&cells->ranges[a], lengths[a], side);
    }
    return counts[0] * counts[1] * counts[2];
}

static bool share_a_factor(uint32_t a, uint32_t b) {
    while (b != 0) {
        uint32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a != 1;
}

/* Folds the longest axis until the cells are few enough. With no factor in common between the counts, points along a
 * diagonal spread over all the cells. */
static void fold(double *counts, double limit) {
    while (counts[0] * counts[1] * counts[2] > limit) {
        size_t longest = counts[1] > counts[0] ? 1 : 0;
        longest = counts[2] > counts[longest] ? 2 : longest;
        counts[longest] = whole_part(counts[longest] / 2);
    }
    for (size_t a = 1; a < MAX_AXES; a++) {
        while (share_a_factor((uint32_t)counts[a], (uint32_t)(a == 1 ? counts[0] : counts[0] * counts[1]))) {
            counts[a]--;
        }
    }
}

/* A distant origin would round the places of the points near zero, so the cells then start at zero. */
static void place_cells(weft_axis *axis, cell_range *range, double side, double start, double precision) {
    double period = range->period;
    double count = axis->count;
    axis->scale = period == 0 ? 1 / side : whole_part(cells_in_period(range, side) / count) * count / period;
    axis->origin = 0;
    int64_t first = cell_along(axis, start);
    axis->origin = first > -INT32_MAX && first < INT32_MAX ? (double)first : 0;
    range->slack = period == 0 ? 0 : period * precision + 0x1p-16 / axis->scale;
    axis->inner_from = 0;
    axis->inner_to = count;
    if (period != 0) {
        double from = cell_place(axis, greater(range->highest - period, -period / 2) + range->slack);
        double to = cell_place(axis, lesser(range->lowest + period, period) - range->slack);
        axis->inner_from = greater(0, from);
        axis->inner_to = lesser(count, to);
    }
}

void cells_choose(cell_layout *cells, double *const *coordinates, size_t count, double radius, bool widen) {
    double starts[MAX_AXES] = {0};
    double lengths[MAX_AXES] = {0};
    for (size_t a = 0; a < cells->axis_count; a++) {
        lengths[a] = bulk_of(&cells->ranges[a], coordinates[a], count, &starts[a]);
    }
    double limit = (double)cells_limit(count);
    double counts[MAX_AXES];
    cells->side = radius;
    while (cover(cells, lengths, cells->side, counts) > limit && widen && cells->side < 0x1p510) {
        cells->side *= 2;
    }
    double x_side = cells->side;
    for (int parts = 2; parts <= MAX_CELLS_PER_SIDE; parts++) {
        double narrower = cells_to_cover(&cells->ranges[0], lengths[0], cells->side / parts);
        if (narrower * counts[1] * counts[2] <= limit) {
            counts[0] = narrower;
            x_side = cells->side / parts;
        }
    }
    if (counts[0] * counts[1] * counts[2] > limit) {
        fold(counts, limit);
    }
    cells->total = (uint32_t)(counts[0] * counts[1] * counts[2]);
    for (size_t a = 0; a < MAX_AXES; a++) {
        cells->axes[a].count = (uint32_t)counts[a];
        place_cells(&cells->axes[a], &cells->ranges[a], a == 0 ? x_side : cells->side, starts[a], cells->precision);
    }
}
