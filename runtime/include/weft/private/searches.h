/* Part of weft/contract.h: searching an index.
 *
 * The entries of an index by place are sorted by cell, so a row of cells along x is one run of entries. A search walks
 * the rows of a box of cells, and measures each run in batches of WEFT_LANES. `wide` and `axes` are constants in
 * generated code. */
#ifndef WEFT_PRIVATE_SEARCHES_H
#define WEFT_PRIVATE_SEARCHES_H

#include "../../weft.h"

WEFT_BEGIN_C

/* An index bound to a world. It is brought up to date before a body that has it begins. */
typedef struct weft_index_state weft_index_state;

/* For an index by value. `key` is as for weft_index_find. It only reads, so a loop reloads nothing after it. */
WEFT_PURE weft_entity_span weft_index_lookup(const weft_index_state *state, const void *const *key);

/* How one axis is cut into cells. runtime/src/index/cells.h has the rest. */
typedef struct weft_axis {
    double scale;      /* cells per unit of length */
    double origin;     /* the cell that is stored first */
    double inner_from; /* between these two places, a search meets no fold */
    double inner_to;   /* and no edge of the period */
    uint32_t count;
} weft_axis;

/* What a search reads. The state of an index by place starts with a pointer to one. */
typedef struct weft_grid {
    weft_axis axes[3];
    uint32_t *starts;     /* cell c holds the entries from starts[c] up to starts[c + 1] */
    void *coordinates[3]; /* floats if every field is an f32, and otherwise doubles, which is called `wide` */
    /* The entities, then each copied component: whole, and with `layout: fields` once more, a column for each field. */
    void **columns;
    uint64_t version; /* it changes whenever the entries do */
} weft_grid;

/* Cells that pass no fold: the first, and how many there are along each axis. */
typedef struct weft_box {
    uint32_t cell;
    uint32_t counts[3];
} weft_box;

/* WEFT_EACH_WITHIN measures as many lanes at once as a word has bits. */
enum { WEFT_MEASURED_LANES = 64 };

#define WEFT_SEARCH_LANES(real)                                                                                        \
    struct {                                                                                                           \
        WEFT_ALIGNAS(32) real offset[3][WEFT_MEASURED_LANES];                                                          \
        real distance2[WEFT_MEASURED_LANES];                                                                           \
        real wrapped[3][WEFT_LANES];                                                                                   \
    }

/* The part of a search that is in memory. The runtime plans it here if it may meet a fold or the edge of a period. */
typedef struct weft_search {
    union {
        WEFT_SEARCH_LANES(float) narrow;
        WEFT_SEARCH_LANES(double) wide;
    } lanes;
    uint32_t entry_base[WEFT_MEASURED_LANES / WEFT_LANES]; /* by batch: what to add to a lane to get its entry */
    weft_box boxes[8];
    size_t box_count;
    double point[3];
    double period[3];
    double centre[3]; /* the point, or zero if it `wraps` */
    double limit;
    bool wraps;
} weft_search;

/* The part that can stay in registers. */
typedef struct weft_walk {
    const weft_grid *grid;
    uint64_t seen;   /* the grid's version, which must not change */
    float narrow[4]; /* the centre, and the square of the radius */
    double wide[4];  /* the same */
    bool wraps;      /* offsets are taken from the search's `point` first */
    size_t boxes_left;
    weft_box box;       /* its `cell` starts the next plane, and it counts the planes that are left */
    uint32_t row;       /* the first cell of the next row, */
    uint32_t rows_left; /* in this plane */
    uint32_t at;        /* what is left of this run */
    uint32_t end;
    uint64_t hits; /* lanes that WEFT_EACH_WITHIN has still to yield */
} weft_walk;

/* Brings an index by place up to date for the host. After a failure, a search of the view finds nothing. */
weft_status weft_index_view(weft_world *world, const weft_index *index, const weft_index_state **view);
void weft_search_plan(weft_search *search, const weft_grid *searched, double radius, double x, double y, double z);
/* Reports that the host has rebuilt an index under a search. */
void weft_search_interrupted(const weft_grid *searched);
size_t weft_search_nearest(const weft_index_state *state, weft_neighbour *out, size_t most, double radius, double x,
                           double y, double z);

/* How far along an axis an entry can be, if the rounded square of its distance is at most that of the radius. */
WEFT_INLINE double weft_search_reach(double radius, bool wide) {
    return radius * (1 + 1e-6) + (wide ? 1e-150 : 1e-18);
}

/* Adds an axis to a box, unless the search may meet a fold or an edge along it. */
WEFT_INLINE bool weft_box_span(weft_box *box, const weft_grid *searched, int axis, double x, double reach) {
    const weft_axis *along = &searched->axes[axis];
    double cells = reach * along->scale + 1e-5; /* that covers rounding, even where a host's compiler fuses */
    double from = x * along->scale - (along->origin + cells);
    double to = x * along->scale - (along->origin - cells);
    if (!WEFT_LIKELY(from >= along->inner_from && to < along->inner_to)) {
        return false;
    }
    box->cell = box->cell * along->count + (uint32_t)(int32_t)from;
    box->counts[axis] = (uint32_t)((int32_t)to - (int32_t)from + 1);
    return true;
}

WEFT_INLINE void weft_walk_enter_plane(weft_walk *walk) {
    walk->row = walk->box.cell;
    walk->rows_left = walk->box.counts[1];
    walk->box.cell += walk->grid->axes[0].count * walk->grid->axes[1].count;
    walk->box.counts[2]--;
}

WEFT_INLINE void weft_walk_aim(weft_walk *walk, bool wide, double x, double y, double z, double limit) {
    if (wide) {
        walk->wide[0] = x, walk->wide[1] = y, walk->wide[2] = z, walk->wide[3] = limit;
    } else {
        walk->narrow[0] = (float)x, walk->narrow[1] = (float)y, walk->narrow[2] = (float)z;
        walk->narrow[3] = (float)limit;
    }
}

WEFT_INLINE weft_walk weft_walk_begin(weft_search *search, const weft_index_state *state, bool wide, int axes,
                                      double radius, double x, double y, double z) {
    weft_walk walk = {NULL, 0, {0, 0, 0, 0}, {0, 0, 0, 0}, false, 0, {0, {0, 0, 0}}, 0, 0, 0, 0, 0};
    walk.grid = *(const weft_grid *const *)(const void *)state;
    walk.seen = walk.grid->version;
    weft_box box = {0, {0, 0, 1}};
    double reach = weft_search_reach(radius, wide);
    if (WEFT_LIKELY(radius >= 0 && radius < 1e18 && (axes == 2 || weft_box_span(&box, walk.grid, 2, z, reach)) &&
                    weft_box_span(&box, walk.grid, 1, y, reach) && weft_box_span(&box, walk.grid, 0, x, reach))) {
        walk.box = box;
        weft_walk_enter_plane(&walk);
        weft_walk_aim(&walk, wide, x, y, z, radius * radius);
    } else {
        weft_search_plan(search, walk.grid, radius, x, y, z);
        walk.boxes_left = search->box_count;
        walk.wraps = search->wraps;
        weft_walk_aim(&walk, wide, search->centre[0], search->centre[1], search->centre[2], search->limit);
    }
    return walk;
}

WEFT_INLINE bool weft_walk_is_intact(const weft_walk *walk) {
    if (WEFT_LIKELY(walk->grid->version == walk->seen)) {
        return true;
    }
    weft_search_interrupted(walk->grid);
    return false;
}

/* Moves on to the next run that has entries, if this one is used up. False if there is none. */
WEFT_INLINE bool weft_walk_find_run(const weft_search *search, weft_walk *walk, int axes) {
    while (walk->at >= walk->end) {
        if (walk->rows_left == 0) {
            if (axes == 2 || walk->box.counts[2] == 0) {
                if (WEFT_LIKELY(walk->boxes_left == 0)) {
                    return false;
                }
                walk->box = search->boxes[--walk->boxes_left];
            }
            weft_walk_enter_plane(walk);
        }
        walk->at = walk->grid->starts[walk->row];
        walk->end = walk->grid->starts[walk->row + walk->box.counts[0]];
        walk->row += walk->grid->axes[0].count;
        walk->rows_left--;
    }
    return true;
}

/* Defines three functions. `wrap` takes a batch's offsets along an axis by the shortest way. `measure` fills in the
 * next batch of the run, and returns its first entry; unless it is `for_batch`, `within` gets masks and no lane is
 * cleared. No branch in them depends on an entry, so that the compiler can use vectors. `next` finds the lane of the
 * next hit, and its entry. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `real` is a type */
#define WEFT_DEFINE_WALK(real, kind)                                                                                   \
    WEFT_INLINE const real *weft_walk_wrap_##kind(weft_search *search, int axis, const real *coordinates) {            \
        real *offsets = search->lanes.kind.wrapped[axis];                                                              \
        const real point = (real)search->point[axis];                                                                  \
        const real period = (real)search->period[axis];                                                                \
        WEFT_NO_ALIASING WEFT_EACH_LANE(i) {                                                                           \
            real offset = coordinates[i] - point;                                                                      \
            offsets[i] = offset - period * (real)((offset + offset > period) - (offset + offset < -period));           \
        }                                                                                                              \
        return offsets;                                                                                                \
    }                                                                                                                  \
                                                                                                                       \
    WEFT_INLINE uint32_t weft_walk_measure_##kind(weft_search *search, weft_walk *walk, int axes, bool for_batch,      \
                                                  real *WEFT_RESTRICT x, real *WEFT_RESTRICT y, real *WEFT_RESTRICT z, \
                                                  real *WEFT_RESTRICT distance2, int32_t *WEFT_RESTRICT within) {      \
        const uint32_t at = walk->at;                                                                                  \
        const int32_t count = (int32_t)(walk->end - at);                                                               \
        const real *xs = (const real *)walk->grid->coordinates[0] + at;                                                \
        const real *ys = (const real *)walk->grid->coordinates[1] + at;                                                \
        const real *zs = (const real *)walk->grid->coordinates[axes - 1] + at;                                         \
        if (!WEFT_LIKELY(!walk->wraps)) {                                                                              \
            xs = weft_walk_wrap_##kind(search, 0, xs);                                                                 \
            ys = weft_walk_wrap_##kind(search, 1, ys);                                                                 \
            zs = axes == 3 ? weft_walk_wrap_##kind(search, 2, zs) : ys;                                                \
        }                                                                                                              \
        const real centre[3] = {walk->kind[0], walk->kind[1], walk->kind[2]};                                          \
        const real limit = walk->kind[3];                                                                              \
        WEFT_NO_ALIASING WEFT_EACH_LANE(i) {                                                                           \
            real dx = xs[i] - centre[0];                                                                               \
            real dy = ys[i] - centre[1];                                                                               \
            real dz = zs[i] - centre[2];                                                                               \
            real flat = dx * dx + dy * dy;                                                                             \
            real square = axes == 3 ? flat + dz * dz : flat;                                                           \
            int32_t found = (square <= limit) & (i < count);                                                           \
            x[i] = found || !for_batch ? dx : 0;                                                                       \
            y[i] = found || !for_batch ? dy : 0;                                                                       \
            if (axes == 3) {                                                                                           \
                z[i] = found || !for_batch ? dz : 0;                                                                   \
            }                                                                                                          \
            distance2[i] = found || !for_batch ? square : 0;                                                           \
            within[i] = for_batch ? found : -found;                                                                    \
        }                                                                                                              \
        walk->at += WEFT_LANES;                                                                                        \
        return at;                                                                                                     \
    }                                                                                                                  \
                                                                                                                       \
    WEFT_INLINE bool weft_walk_next_##kind(weft_search *search, weft_walk *walk, int axes, size_t *lane, size_t *at) { \
        if (!weft_walk_is_intact(walk)) {                                                                              \
            return false;                                                                                              \
        }                                                                                                              \
        while (walk->hits == 0) {                                                                                      \
            if (!weft_walk_find_run(search, walk, axes)) {                                                             \
                return false;                                                                                          \
            }                                                                                                          \
            size_t first = 0;                                                                                          \
            do {                                                                                                       \
                real(*offset)[WEFT_MEASURED_LANES] = search->lanes.kind.offset;                                        \
                int32_t within[WEFT_LANES];                                                                            \
                search->entry_base[first / WEFT_LANES] =                                                               \
                    weft_walk_measure_##kind(search, walk, axes, false, offset[0] + first, offset[1] + first,          \
                                             offset[2] + first, search->lanes.kind.distance2 + first, within) -        \
                    (uint32_t)first;                                                                                   \
                walk->hits |= (weft_sign_bits(within) | weft_sign_bits(within + 8) << 8) << first;                     \
                first += WEFT_LANES;                                                                                   \
            } while (first < WEFT_MEASURED_LANES && weft_walk_find_run(search, walk, axes));                           \
        }                                                                                                              \
        *lane = weft_lowest_bit(walk->hits);                                                                           \
        *at = (uint32_t)(search->entry_base[*lane / WEFT_LANES] + *lane);                                              \
        walk->hits &= walk->hits - 1;                                                                                  \
        return true;                                                                                                   \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

WEFT_DEFINE_WALK(float, narrow)
WEFT_DEFINE_WALK(double, wide)

WEFT_END_C

#endif
