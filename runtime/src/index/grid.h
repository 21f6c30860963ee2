/* The data of a spatial index: an entry for each row of a query, in columns that are sorted by cell. Entries of one
 * cell are in the query's order, so the result follows from the state, and not from how the threads shared the work.
 *
 * Entries whose place is not finite follow the last cell. Every column ends with WEFT_LANES entries of zeros, so that a
 * search may read a whole batch from any entry. */
#ifndef WEFT_INDEX_GRID_H
#define WEFT_INDEX_GRID_H

#include "../query/query_state.h"
#include "../threads/thread_pool.h"
#include "cells.h"

#include <float.h>
#include <math.h>

enum { MAX_GRID_JOBS = 64 };

/* Neighbouring rows of one table. Those that match the query are the points from `first_point` on. */
typedef struct grid_chunk {
    const weft_binding *bindings;
    uint32_t first_row;
    uint32_t first_point;
} grid_chunk;

/* What one job of a build finds out. */
typedef struct grid_job {
    int32_t halves[MAX_AXES];        /* of the period, in which it has seen coordinates */
    uint64_t pairs;                  /* of entries that share a cell of its band */
    uint32_t in_band[MAX_GRID_JOBS]; /* how many of its points each band has, and then where they go */
} grid_job;

/* In a region, the grid holds all that lies within `reach` of a box, and no search may go further. */
typedef struct grid_bounds {
    bool confined;
    double lower[MAX_AXES];
    double upper[MAX_AXES];
    double reach; /* zero while the world has no ghosts */
} grid_bounds;

typedef struct grid {
    weft_grid shared; /* first: it is all that a search is given */
    const weft_index *index;
    const query_state *query;
    bool wide; /* some coordinate is not an f32, so offsets and distances are doubles */
    cell_layout cells;
    grid_bounds bounds;
    size_t count;
    void *block; /* holds all the arrays, for `capacity` entries */
    size_t block_size;
    size_t block_align;
    size_t capacity;

    /* Working space. A point is a matching row, counted in the query's order. A band is a range of cells. */
    double *points[MAX_AXES];
    uint32_t *places;  /* by point: its cell, and then its entry */
    uint32_t *by_band; /* the points, sorted by band */
    unsigned band_shift;
    ARRAY(grid_chunk) chunks;
    ARRAY(grid_job) jobs;
} grid;

/* `g` starts zeroed, and `fixed` is an arena. */
INTERNAL bool grid_init(grid *g, memory *fixed, const weft_index *index, const query_state *query);
/* Gives back the memory, and leaves the grid empty. */
INTERNAL void grid_clear(grid *g, memory *mem);
/* Takes in the query's rows, with the periods that `g->cells` holds. Without memory it leaves the grid empty. */
INTERNAL bool grid_build(grid *g, memory *mem, thread_pool *pool);
/* The greatest radius that may be searched from a finite point. */
INTERNAL double grid_sight(const grid *g, const double *point);
/* Reports the mistake of a search that needs more than that. */
INTERNAL void grid_refuse_search(const grid *g, double radius, const double *point);
/* Converts an integer or a float of any size. */
INTERNAL double read_number(const weft_type *type, const void *value);

/* A number as the grid's offsets hold it. */
static inline double grid_rounded(const grid *g, double x) {
    return g->wide ? x : fabs(x) <= (double)FLT_MAX ? (double)(float)x : x * (double)INFINITY;
}

#endif
