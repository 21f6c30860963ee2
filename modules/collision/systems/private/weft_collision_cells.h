/* The broad phase: a counting sort of rectangles into uniform cells, and a pass over the cells that finds their pairs.
 *
 * A rectangle is left out of the last column and row that it touches, unless they are also its first. So one that is no
 * larger than a cell is in a single cell, and two that overlap are in the same cell or in neighbours. The grid's own
 * last column and row stay empty, which spares the pass any test for an edge. The cells and the proxies are each kept
 * to a multiple of the rectangles, so the cost is linear whatever their sizes and places. */
#ifndef WEFT_COLLISION_CELLS_H
#define WEFT_COLLISION_CELLS_H

#include "weft/system.h"
#include "weft_collision/GridSettings.h"
#include "weft_collision_grid.h"

#include <float.h>

enum { WEFT_COLLISION_CELLS_PER_BOX = 2, WEFT_COLLISION_PROXIES_PER_BOX = 16, WEFT_COLLISION_SPARE = 256 };

/* A proxy's `cell` has these above the cell's number, if the cell is that one of its rectangle's. */
enum {
    WEFT_COLLISION_IN_FIRST_COLUMN = WEFT_COLLISION_MAX_CELLS * WEFT_COLLISION_FIRST_COLUMN,
    WEFT_COLLISION_IN_FIRST_ROW = WEFT_COLLISION_MAX_CELLS * WEFT_COLLISION_FIRST_ROW,
    WEFT_COLLISION_IN_LAST_COLUMN = WEFT_COLLISION_MAX_CELLS * 4,
    WEFT_COLLISION_IN_LAST_ROW = WEFT_COLLISION_MAX_CELLS * 8,
    WEFT_COLLISION_IN_ONLY_CELL = WEFT_COLLISION_MAX_CELLS * 15
};

/* The parts of one axis that have rectangles in them. */
typedef struct weft_collision_extent {
    weft_collision_Stretch *stretches;
    double *lengths;
    uint32_t count;
    double length; /* of them all */
} weft_collision_extent;

/* An insertion sort, since a sample is only the square root of the rectangles. */
static inline void weft_collision_insert(float *sorted, uint32_t count, float value) {
    for (; count > 0 && sorted[count - 1] > value; count--) {
        sorted[count] = sorted[count - 1];
    }
    sorted[count] = value;
}

/* The sorted lower edges and sizes of some of the rectangles. */
typedef struct weft_collision_sample {
    float *x, *y, *sizes;
    uint32_t count;
} weft_collision_sample;

/* Picks by a hash, since a stride could keep to one column of a tile map. */
static inline bool weft_collision_take_sample(weft_scratch scratch, const weft_math_Rect *rects, uint32_t count,
                                              weft_collision_sample *sample) {
    uint32_t picks = 16 + (uint32_t)sqrt((double)count);
    picks = picks < count ? picks : count;
    float *values = WEFT_SCRATCH(scratch, float, 3 * (size_t)(picks + 1));
    if (!values) {
        return false;
    }
    *sample = (weft_collision_sample){values, values + picks + 1, values + 2 * (size_t)(picks + 1), 0};
    for (uint32_t i = 0; i < picks; i++) {
        uint32_t hash = (i + 1) * 0x9E3779B9U;
        hash = (hash ^ hash >> 15) * 0x85EBCA6BU;
        weft_math_Rect rect = rects[picks == count ? i : (uint32_t)((uint64_t)hash * count >> 32)];
        weft_math_Vec2 size = weft_rect_size(rect);
        if (isfinite(size.x) && isfinite(size.y)) {
            weft_collision_insert(sample->x, sample->count, rect.min.x);
            weft_collision_insert(sample->y, sample->count, rect.min.y);
            weft_collision_insert(sample->sizes, sample->count++, weft_max(size.x, size.y));
        }
    }
    sample->count += sample->count == 0; /* a point at the origin */
    return true;
}

/* Splits sorted places wherever they are far more widely spaced than usual, so that empty space takes no cells. */
static inline bool weft_collision_find_extent(weft_scratch scratch, const float *places, uint32_t count, float size,
                                              weft_collision_extent *extent) {
    float *gaps = WEFT_SCRATCH(scratch, float, count);
    *extent = (weft_collision_extent){WEFT_SCRATCH(scratch, weft_collision_Stretch, count),
                                      WEFT_SCRATCH(scratch, double, count), 0, 0};
    if (!gaps || !extent->stretches || !extent->lengths) {
        return false;
    }
    for (uint32_t i = 1; i < count; i++) {
        weft_collision_insert(gaps, i - 1, places[i] - places[i - 1]);
    }
    /* The sample misses the outermost rectangles, so each stretch has a margin. */
    double margin = (double)weft_min(weft_max(size, 8 * gaps[(count - 1) / 4]), 1e30F);
    for (uint32_t first = 0, i = 0; i < count; i++) {
        if (i + 1 == count || (double)places[i + 1] - (double)places[i] > 8 * margin) {
            double from = (double)places[first] - margin;
            extent->stretches[extent->count].from = from > -(double)FLT_MAX ? (float)from : -FLT_MAX;
            extent->lengths[extent->count] = (double)places[i] + margin - from;
            extent->length += extent->lengths[extent->count++];
            first = i + 1;
        }
    }
    return true;
}

/* Numbers the columns or the rows, and counts them with the empty one. */
static inline double weft_collision_number_lines(const weft_collision_extent *extent, double cell_size) {
    double lines = 0;
    for (uint32_t i = 0; i < extent->count && lines <= WEFT_COLLISION_MAX_CELLS; i++) {
        extent->stretches[i].first = (uint32_t)lines;
        lines += floor(extent->lengths[i] / cell_size) + 1;
    }
    return lines + 1;
}

/* Lays cells over the extents; false if there would be too many. */
static inline bool weft_collision_lay_out(weft_collision_Grid *grid, const weft_collision_extent extents[2],
                                          double cell_size, uint32_t boxes) {
    double columns = weft_collision_number_lines(&extents[0], cell_size);
    double rows = weft_collision_number_lines(&extents[1], cell_size);
    /* The empty lines are not held against a long and thin level. */
    if ((columns - 1) * (rows - 1) > (double)boxes * WEFT_COLLISION_CELLS_PER_BOX + WEFT_COLLISION_SPARE ||
        columns * rows > WEFT_COLLISION_MAX_CELLS || cell_size < (double)FLT_MIN) {
        return false;
    }
    grid->origin = weft_vec2(extents[0].stretches[0].from, extents[1].stretches[0].from);
    grid->cells_per_metre = (float)(1 / cell_size);
    grid->columns = (uint32_t)columns;
    grid->rows = (uint32_t)rows;
    grid->reach = 1;
    grid->column_stretches = weft_collision_Stretch_list_of(extents[0].stretches + 1, extents[0].count - 1);
    grid->row_stretches = weft_collision_Stretch_list_of(extents[1].stretches + 1, extents[1].count - 1);
    return true;
}

/* The extents and the least size of a cell: the settings, with what they leave open taken from the rectangles. */
static inline bool weft_collision_survey(weft_scratch scratch, const weft_math_Rect *rects, uint32_t count,
                                         weft_collision_GridSettings settings, weft_collision_extent extents[2],
                                         double *cell_size) {
    weft_collision_sample sample;
    if (!weft_collision_take_sample(scratch, rects, count, &sample)) {
        return false;
    }
    float size = weft_max(sample.sizes[(sample.count - 1) * 3 / 4], 1.0F / 1024);
    if (!weft_collision_find_extent(scratch, sample.x, sample.count, size, &extents[0]) ||
        !weft_collision_find_extent(scratch, sample.y, sample.count, size, &extents[1])) {
        return false;
    }
    weft_math_Vec2 area = weft_rect_size(settings.area);
    for (int axis = 0; axis < 2 && area.x > 0 && area.y > 0 && isfinite(area.x) && isfinite(area.y); axis++) {
        extents[axis].count = 1;
        extents[axis].stretches[0].from = axis == 0 ? settings.area.min.x : settings.area.min.y;
        extents[axis].length = extents[axis].lengths[0] = (double)(axis == 0 ? area.x : area.y);
    }
    double sparse = sqrt(extents[0].length * extents[1].length / (0.9 * WEFT_COLLISION_CELLS_PER_BOX * count));
    double fitting = 1.125 * (double)size;
    *cell_size = settings.cell_size > 0 ? (double)settings.cell_size : sparse > fitting ? sparse : fitting;
    return true;
}

/* The cells that hold a rectangle. */
WEFT_INLINE weft_grid_cells weft_collision_cells_holding(const weft_collision_Grid *grid, weft_math_Rect rect) {
    weft_grid_cells cells = weft_grid_cells_of(grid, rect);
    cells.first_column -= cells.first_column == grid->columns - 1;
    cells.first_row -= cells.first_row == grid->rows - 1;
    cells.last_column -= cells.last_column > cells.first_column;
    cells.last_row -= cells.last_row > cells.first_row;
    return cells;
}

/* Notes each rectangle's first cell, and adds up each cell's proxies in `counts`; false if there would be too many. */
static inline bool weft_collision_count_proxies(const weft_collision_Grid *layout, const weft_math_Rect *rects,
                                                uint32_t count, uint32_t *homes, uint32_t *counts) {
    const weft_collision_Grid grid = *layout;
    uint64_t most = (uint64_t)count * WEFT_COLLISION_PROXIES_PER_BOX + WEFT_COLLISION_SPARE;
    uint64_t room = (most < UINT32_MAX ? most : UINT32_MAX) - count;
    for (uint32_t i = 0; i < count; i++) {
        weft_grid_cells cells = weft_collision_cells_holding(&grid, rects[i]);
        uint32_t others = (cells.last_column - cells.first_column + 1) * (cells.last_row - cells.first_row + 1) - 1;
        homes[i] = cells.first_row * grid.columns + cells.first_column;
        if (WEFT_LIKELY(others == 0)) {
            counts[homes[i]]++;
            homes[i] |= WEFT_COLLISION_IN_ONLY_CELL;
            continue;
        }
        if (others > room) {
            return false;
        }
        room -= others;
        for (uint32_t y = cells.first_row; y <= cells.last_row; y++) {
            for (uint32_t x = cells.first_column; x <= cells.last_column; x++) {
                counts[y * grid.columns + x]++;
            }
        }
    }
    return true;
}

/* Moves each cell's place in `next` from its start to its end. */
static inline void weft_collision_fill_proxies(const weft_collision_Grid *grid, const weft_math_Rect *rects,
                                               uint32_t count, const uint32_t *homes, uint32_t *next,
                                               weft_collision_Proxy *proxies) {
    for (uint32_t i = 0; i < count; i++) {
        if (WEFT_LIKELY(homes[i] >= WEFT_COLLISION_IN_ONLY_CELL)) {
            proxies[next[homes[i] % WEFT_COLLISION_MAX_CELLS]++] = (weft_collision_Proxy){rects[i], homes[i], i};
            continue;
        }
        weft_grid_cells cells = weft_collision_cells_holding(grid, rects[i]);
        for (uint32_t y = cells.first_row; y <= cells.last_row; y++) {
            for (uint32_t x = cells.first_column; x <= cells.last_column; x++) {
                uint32_t cell = y * grid->columns + x;
                uint32_t marks = (x == cells.first_column ? WEFT_COLLISION_IN_FIRST_COLUMN : 0U) |
                                 (y == cells.first_row ? WEFT_COLLISION_IN_FIRST_ROW : 0U) |
                                 (x == cells.last_column ? WEFT_COLLISION_IN_LAST_COLUMN : 0U) |
                                 (y == cells.last_row ? WEFT_COLLISION_IN_LAST_ROW : 0U);
                proxies[next[cell]++] = (weft_collision_Proxy){rects[i], cell | marks, i};
            }
        }
    }
}

/* Makes a grid without entries, in scratch memory, of one or more rectangles that have no NaN. False if memory runs
 * out. Cell c is counted at starts[c + 1], which filling leaves at the start of the next cell. */
static inline bool weft_collision_sort_rects(weft_scratch scratch, const weft_math_Rect *rects, uint32_t count,
                                             weft_collision_GridSettings settings, weft_collision_Grid *grid) {
    weft_collision_extent extents[2];
    double cell_size = 0;
    uint32_t *homes = WEFT_SCRATCH(scratch, uint32_t, count);
    if (!homes || !weft_collision_survey(scratch, rects, count, settings, extents, &cell_size)) {
        return false;
    }
    *grid = weft_collision_Grid_default();
    uint32_t *starts = NULL;
    while (!starts) {
        if (weft_collision_lay_out(grid, extents, cell_size, count)) {
            starts = WEFT_SCRATCH(scratch, uint32_t, grid->columns * grid->rows + 1);
            if (!starts) {
                return false;
            }
            starts = weft_collision_count_proxies(grid, rects, count, homes, starts + 1) ? starts : NULL;
        }
        cell_size *= 2;
    }
    uint32_t cells = grid->columns * grid->rows;
    uint32_t total = 0;
    for (uint32_t cell = 1; cell <= cells; cell++) {
        uint32_t in_cell = starts[cell];
        starts[cell] = total;
        total += in_cell;
    }
    weft_collision_Proxy *proxies = WEFT_SCRATCH(scratch, weft_collision_Proxy, total);
    if (!proxies) {
        return false;
    }
    weft_collision_fill_proxies(grid, rects, count, homes, starts + 1, proxies);
    grid->starts = weft_collision_u32_list_of(starts, cells + 1);
    grid->proxies = weft_collision_Proxy_list_of(proxies, total);
    return true;
}

/* Rectangles in several cells meet several times. Along each axis, the meeting that counts is in the first line that
 * they share, or else between the last of one and the first of the other. `b` is `ahead` lines past `a`. */
WEFT_INLINE bool weft_collision_meeting_counts(uint32_t a, uint32_t b, int ahead, uint32_t first, uint32_t last) {
    if (ahead == 0) {
        return ((a | b) & first) != 0;
    }
    return ((ahead > 0 ? a : b) & last) != 0 && ((ahead > 0 ? b : a) & first) != 0;
}

WEFT_INLINE bool weft_collision_meet_here(uint32_t a, uint32_t b, uint32_t columns) {
    if (WEFT_LIKELY((a & b) >= WEFT_COLLISION_IN_ONLY_CELL)) {
        return true;
    }
    uint32_t apart = b % WEFT_COLLISION_MAX_CELLS - a % WEFT_COLLISION_MAX_CELLS;
    int down = apart > 1;
    int across = (int)apart - (down ? (int)columns : 0);
    return weft_collision_meeting_counts(a, b, across, WEFT_COLLISION_IN_FIRST_COLUMN, WEFT_COLLISION_IN_LAST_COLUMN) &&
           weft_collision_meeting_counts(a, b, down, WEFT_COLLISION_IN_FIRST_ROW, WEFT_COLLISION_IN_LAST_ROW);
}

/* Calls `visit` once for each pair of rectangles that overlap, with the indexes of their proxies. Each proxy is tried
 * against the rest of its cell, the next cell, and three cells of the next row: two runs of neighbours in memory. */
WEFT_INLINE void weft_collision_each_pair(const weft_collision_Grid *grid, void (*visit)(void *, uint32_t, uint32_t),
                                          void *user) {
    const weft_collision_Proxy *proxies = grid->proxies.items;
    const uint32_t *starts = grid->starts.items;
    const uint32_t columns = grid->columns;
    const uint32_t count = grid->proxies.count;
    for (uint32_t i = 0; i < count; i++) {
        const weft_collision_Proxy own = proxies[i];
        uint32_t cell = own.cell % WEFT_COLLISION_MAX_CELLS;
        uint32_t beside = starts[cell + 2] - (i + 1);
        uint32_t below = starts[cell + columns - 1];
        uint32_t neighbours = beside + starts[cell + columns + 2] - below;
        for (uint32_t n = 0; n < neighbours; n++) {
            uint32_t j = n < beside ? i + 1 + n : below + (n - beside);
            if (weft_rect_overlaps(own.rect, proxies[j].rect) &&
                weft_collision_meet_here(own.cell, proxies[j].cell, columns)) {
                visit(user, i, j);
            }
        }
    }
}

#endif
