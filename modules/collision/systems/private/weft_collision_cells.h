/* The broad phase: a counting sort of rectangles into uniform cells, and a pass over the cells that finds their pairs.
 *
 * A rectangle is left out of the last column and row that it touches, unless they are also its first. So one that is no
 * larger than a cell is in a single cell, and two that overlap are in the same cell or in neighbours. The grid's own
 * last column and row stay empty, which spares the pass any test for an edge. The cells and the items in them are each
 * kept to a multiple of the rectangles, so the cost is linear whatever their sizes and places. */
#ifndef WEFT_COLLISION_CELLS_H
#define WEFT_COLLISION_CELLS_H

#include "weft/system.h"
#include "weft_collision/GridSettings.h"
#include "weft_collision/Proxy.h"
#include "weft_collision_grid.h"

#include <float.h>
#include <string.h>

enum { WEFT_COLLISION_CELLS_PER_BOX = 3, WEFT_COLLISION_ITEMS_PER_BOX = 16, WEFT_COLLISION_SPARE = 256 };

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
    /* Stretches slow every lookup, which is not worth a saving of less than half. */
    double whole = (double)places[count - 1] - (double)places[0] + 2 * margin;
    if (extent->length > whole / 2) {
        extent->count = 1;
        extent->length = extent->lengths[0] = whole;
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
    double sparse = sqrt(extents[0].length * extents[1].length / (0.8 * WEFT_COLLISION_CELLS_PER_BOX * count));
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

/* A sort under way. The caller makes an array of `total` items that each have a proxy, and places every rectangle's. */
typedef struct weft_collision_sorting {
    weft_collision_Grid grid; /* without entries. Its starts are right once all items are placed. */
    const weft_math_Rect *rects;
    uint32_t *next;  /* each cell's next free place, which ends up as the start of the following cell */
    uint32_t *homes; /* each rectangle's cell with its marks, if it has only one, and otherwise zero */
    uint32_t *slots; /* the place of such a rectangle's item */
    uint32_t count, total;
} weft_collision_sorting;

/* Items are placed all over their array, so each one's place is fetched this many ahead. */
enum { WEFT_COLLISION_LOOKAHEAD = 64 };

/* It has no branches, so that it is vectorised where the grid is known to have no stretches. */
WEFT_INLINE void weft_collision_find_homes(weft_collision_Grid grid, const weft_math_Rect *rects, uint32_t count,
                                           uint32_t *homes) {
    for (size_t i = 0; i < count; i++) {
        weft_grid_cells cells = weft_collision_cells_holding(&grid, rects[i]);
        uint32_t single = (cells.last_column == cells.first_column) & (cells.last_row == cells.first_row);
        homes[i] = ((cells.first_row * grid.columns + cells.first_column) | WEFT_COLLISION_IN_ONLY_CELL) & (0 - single);
    }
}

/* Adds up each cell's items in `next`; false if there would be too many. */
static inline bool weft_collision_count_items(const weft_collision_sorting *s) {
    weft_collision_Grid grid = s->grid;
    if (grid.column_stretches.count == 0 && grid.row_stretches.count == 0) {
        weft_collision_Grid even = {
            .origin = grid.origin, .cells_per_metre = grid.cells_per_metre, .columns = grid.columns, .rows = grid.rows};
        weft_collision_find_homes(even, s->rects, s->count, s->homes);
    } else {
        weft_collision_find_homes(grid, s->rects, s->count, s->homes);
    }
    uint64_t most = (uint64_t)s->count * WEFT_COLLISION_ITEMS_PER_BOX + WEFT_COLLISION_SPARE;
    uint64_t room = (most < UINT32_MAX ? most : UINT32_MAX) - s->count;
    uint32_t *counts = s->next;
    for (uint32_t i = 0, count = s->count; i < count; i++) {
        if (WEFT_LIKELY(s->homes[i] != 0)) {
            counts[s->homes[i] % WEFT_COLLISION_MAX_CELLS]++;
            continue;
        }
        weft_grid_cells cells = weft_collision_cells_holding(&grid, s->rects[i]);
        uint32_t others = (cells.last_column - cells.first_column + 1) * (cells.last_row - cells.first_row + 1) - 1;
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

/* Turns the counts into starts, and gives each rectangle that has only one cell its place. */
static inline void weft_collision_share_out(weft_collision_sorting *s) {
    uint32_t *next = s->next;
    uint32_t total = 0;
    for (uint32_t cell = 0, cells = s->grid.columns * s->grid.rows; cell < cells; cell++) {
        uint32_t in_cell = next[cell];
        next[cell] = total;
        total += in_cell;
    }
    for (uint32_t i = 0, count = s->count; i < count; i++) {
        if (WEFT_LIKELY(s->homes[i] != 0)) {
            s->slots[i] = next[s->homes[i] % WEFT_COLLISION_MAX_CELLS]++;
        }
    }
    s->total = total;
}

/* Starts to sort one or more rectangles that have no NaN, in scratch memory. False if that runs out. */
static inline bool weft_collision_start_sorting(weft_scratch scratch, const weft_math_Rect *rects, uint32_t count,
                                                weft_collision_GridSettings settings, weft_collision_sorting *s) {
    weft_collision_extent extents[2];
    double cell_size = 0;
    *s = (weft_collision_sorting){.grid = weft_collision_Grid_default(),
                                  .rects = rects,
                                  .homes = WEFT_SCRATCH(scratch, uint32_t, count),
                                  .slots = WEFT_SCRATCH(scratch, uint32_t, (size_t)count + WEFT_COLLISION_LOOKAHEAD),
                                  .count = count};
    if (!s->homes || !s->slots || !weft_collision_survey(scratch, rects, count, settings, extents, &cell_size)) {
        return false;
    }
    for (bool counted = false; !counted; cell_size *= 2) {
        if (weft_collision_lay_out(&s->grid, extents, cell_size, count)) {
            uint32_t cells = s->grid.columns * s->grid.rows;
            uint32_t *starts = WEFT_SCRATCH(scratch, uint32_t, cells + 1);
            if (!starts) {
                return false;
            }
            s->grid.starts = weft_collision_u32_list_of(starts, cells + 1);
            s->next = starts + 1;
            counted = weft_collision_count_items(s);
        }
    }
    weft_collision_share_out(s);
    return true;
}

/* Calls `put` for each cell of a rectangle, with the place of its item there and the `cell` of the item's proxy. */
WEFT_INLINE void weft_collision_place(const weft_collision_sorting *s, uint32_t index,
                                      void (*put)(const void *user, uint32_t slot, uint32_t cell), const void *user) {
    if (WEFT_LIKELY(s->homes[index] != 0)) {
        put(user, s->slots[index], s->homes[index]);
        return;
    }
    weft_grid_cells cells = weft_collision_cells_holding(&s->grid, s->rects[index]);
    for (uint32_t y = cells.first_row; y <= cells.last_row; y++) {
        for (uint32_t x = cells.first_column; x <= cells.last_column; x++) {
            uint32_t cell = y * s->grid.columns + x;
            uint32_t marks = (x == cells.first_column ? WEFT_COLLISION_IN_FIRST_COLUMN : 0U) |
                             (y == cells.first_row ? WEFT_COLLISION_IN_FIRST_ROW : 0U) |
                             (x == cells.last_column ? WEFT_COLLISION_IN_LAST_COLUMN : 0U) |
                             (y == cells.last_row ? WEFT_COLLISION_IN_LAST_ROW : 0U);
            put(user, s->next[cell]++, cell | marks);
        }
    }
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

/* Two places in an array of sorted items. */
typedef struct weft_collision_couple {
    uint32_t one, other;
} weft_collision_couple;

enum {
    WEFT_COLLISION_COUPLES = 256,
    WEFT_COLLISION_RUN = 4,
    WEFT_COLLISION_ROOM = WEFT_COLLISION_COUPLES + 2 * WEFT_COLLISION_RUN
};

/* A pass over sorted items. It lists candidates first and tests them later, each without a branch that depends on the
 * boxes, since a processor would mispredict most of those. */
typedef struct weft_collision_pairing {
    const weft_collision_Grid *grid;
    const char *proxies; /* that of the first item */
    size_t stride;
    uint32_t count, at;
    uint32_t from[2], to[2]; /* what is left of the runs of the item before `at` */
    uint32_t ones[WEFT_COLLISION_ROOM], others[WEFT_COLLISION_ROOM]; /* the candidates */
    weft_collision_couple found[WEFT_COLLISION_ROOM];
} weft_collision_pairing;

WEFT_INLINE const weft_collision_Proxy *weft_collision_proxy_at(const char *proxies, size_t stride, uint32_t index) {
    return (const weft_collision_Proxy *)(const void *)(proxies + index * stride);
}

/* Lists up to a few of a run, and gives their number. It writes that few whatever the length. */
WEFT_INLINE uint32_t weft_collision_list_run(uint32_t *ones, uint32_t *others, uint32_t one, uint32_t from,
                                             uint32_t to) {
    const uint32_t same[WEFT_COLLISION_RUN] = {one, one, one, one};
    const uint32_t run[WEFT_COLLISION_RUN] = {from, from + 1, from + 2, from + 3};
    memcpy(ones, same, sizeof same);
    memcpy(others, run, sizeof run);
    return to - from < WEFT_COLLISION_RUN ? to - from : WEFT_COLLISION_RUN;
}

/* Each item is a candidate with the rest of its cell, the next cell, and three cells of the next row: two runs.
 * The middle of a large rectangle needs only its own cell. */
WEFT_INLINE uint32_t weft_collision_list_candidates(weft_collision_pairing *p) {
    const uint32_t *starts = p->grid->starts.items;
    const uint32_t columns = p->grid->columns;
    const uint32_t items = p->count;
    uint32_t from[2] = {p->from[0], p->from[1]};
    uint32_t to[2] = {p->to[0], p->to[1]};
    /* The tests read the next row in bursts, which the processor does not foresee. So items are fetched beyond it. */
    const uint32_t lead = items / p->grid->rows + WEFT_COLLISION_COUPLES;
    uint32_t at = p->at;
    uint32_t count = 0;
    while (count < WEFT_COLLISION_COUPLES) {
        if (WEFT_LIKELY(from[0] == to[0] && from[1] == to[1])) {
            if (at == items) {
                break;
            }
            uint32_t marks = weft_collision_proxy_at(p->proxies, p->stride, at)->cell;
            uint32_t cell = marks % WEFT_COLLISION_MAX_CELLS;
            from[0] = ++at;
            WEFT_PREFETCH(weft_collision_proxy_at(p->proxies, p->stride, items - at > lead ? at + lead : 0));
            to[0] = starts[cell + ((marks & WEFT_COLLISION_IN_LAST_COLUMN) != 0 ? 2 : 1)];
            from[1] = starts[cell + columns - 1];
            to[1] = (marks & WEFT_COLLISION_IN_LAST_ROW) != 0 ? starts[cell + columns + 2] : from[1];
        }
        for (int run = 0; run < 2; run++) {
            uint32_t listed = weft_collision_list_run(&p->ones[count], &p->others[count], at - 1, from[run], to[run]);
            from[run] += listed;
            count += listed;
        }
    }
    for (int run = 0; run < 2; run++) {
        p->from[run] = from[run];
        p->to[run] = to[run];
    }
    p->at = at;
    return count;
}

/* Puts the next pairs of rectangles that share an area in `found`, and gives their number, or zero at the end. Each
 * pair comes once. */
WEFT_INLINE uint32_t weft_collision_next_pairs(weft_collision_pairing *p) {
    const char *proxies = p->proxies;
    const size_t stride = p->stride;
    for (uint32_t candidates; (candidates = weft_collision_list_candidates(p)) != 0;) {
        uint32_t overlaps = 0;
        for (uint32_t i = 0; i < candidates; i++) {
            weft_collision_couple couple = {p->ones[i], p->others[i]};
            weft_math_Rect common =
                weft_rect_intersection(weft_collision_proxy_at(proxies, stride, couple.one)->rect,
                                       weft_collision_proxy_at(proxies, stride, couple.other)->rect);
            p->found[overlaps] = couple;
            overlaps += (common.min.x < common.max.x) & (common.min.y < common.max.y);
        }
        uint32_t pairs = 0;
        for (uint32_t i = 0; i < overlaps; i++) {
            weft_collision_couple couple = p->found[i];
            p->found[pairs] = couple;
            pairs += weft_collision_meet_here(weft_collision_proxy_at(proxies, stride, couple.one)->cell,
                                              weft_collision_proxy_at(proxies, stride, couple.other)->cell,
                                              p->grid->columns);
        }
        if (pairs != 0) {
            return pairs;
        }
    }
    return 0;
}

#endif
