/* How a spatial index cuts space into cells.
 *
 * Each axis is cut evenly without end, and is then folded: cell i and cell i + `count` share their storage. So any
 * point has a cell, and a stray far from the rest only joins one of theirs. On a periodic axis a period is a whole
 * number of folds, so all the images of a point have one cell. The choice of cells decides speed and order, never what
 * is found. */
#ifndef WEFT_INDEX_CELLS_H
#define WEFT_INDEX_CELLS_H

#include "../base/internal.h"
#include "weft/contract.h"

enum { MAX_AXES = 3 };
/* There may be this many more cells than points. */
enum { SPARE_CELLS = 64 };

/* What the runtime knows of an axis, beside its weft_axis. */
typedef struct cell_range {
    double period;  /* zero if the axis is not periodic */
    double lowest;  /* the points' coordinates lie between these two, */
    double highest; /* after wrap_coordinate */
    double slack;   /* more than rounding can add to an offset that wraps */
} cell_range;

/* Cells are stored x first, then y, then z. In two dimensions z has one cell. */
typedef struct cell_layout {
    weft_axis *axes;
    cell_range ranges[MAX_AXES];
    size_t axis_count;
    double precision; /* a few times the relative error of an offset */
    double side;      /* of a cell, which may be narrower along x */
    uint32_t total;   /* at most cells_limit */
} cell_layout;

/* Chooses cells for `count` points, given each axis's period, lowest and highest. Their side is `radius`. With `widen`
 * it is as much more as it takes to cover most of the points without folding. A NaN coordinate is passed over. */
INTERNAL void cells_choose(cell_layout *cells, double *const *coordinates, size_t count, double radius, bool widen);
/* The image of a finite coordinate that lies from -period / 2 up to the period. Nothing is rounded. */
INTERNAL double nearest_image(double x, double period);

/* If either is NaN, these give the second. */
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline size_t cells_limit(size_t points) {
    return min_size(points + SPARE_CELLS, (size_t)1 << 30);
}

static inline double wrap_coordinate(double x, double period) {
    return WEFT_LIKELY(period == 0 || (x >= -period / 2 && x < period)) ? x : nearest_image(x, period);
}

/* In cells from the origin. It never falls as `x` rises. */
static inline double cell_place(const weft_axis *axis, double x) {
    return x * axis->scale - axis->origin;
}

/* The cell of a coordinate, not yet folded. */
static inline int64_t cell_along(const weft_axis *axis, double x) {
    double place = lesser(greater(cell_place(axis, x), -0x1p60), 0x1p60);
    int64_t whole = (int64_t)place;
    return whole - (place < (double)whole);
}

static inline uint32_t cell_folded(const weft_axis *axis, int64_t cell) {
    if (WEFT_LIKELY((uint64_t)cell < axis->count)) {
        return (uint32_t)cell;
    }
    int64_t rest = cell % axis->count;
    return (uint32_t)(rest < 0 ? rest + axis->count : rest);
}

#endif
