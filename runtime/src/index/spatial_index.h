/* An index by place keeps a grid in step with the world, by building it anew whenever anything that it holds may have
 * changed. With `sort`, it also puts the rows of its tables in the grid's order. */
#ifndef WEFT_INDEX_SPATIAL_INDEX_H
#define WEFT_INDEX_SPATIAL_INDEX_H

#include "grid.h"
#include "index.h"

typedef struct spatial_index {
    index_state base;
    grid grid;
    uint64_t row_moves; /* the store's, when the grid was last found to be up to date */
    uint64_t sorted;    /* the version of the grid that rows were last sorted by */
} spatial_index;

/* The kind of the indexes that a schema declares with a `radius`. */
INTERNAL const index_kind *spatial_index_kind(void);

/* An index that holds nothing, for a view that has failed. */
INTERNAL const index_state *spatial_index_none(void);

/* Sorts rows by each index that asks for it, if that is due after so many steps. Without memory it moves no row. */
INTERNAL void indexes_sort_rows(const index_set *set, const index_layout *layout, thread_pool *pool, uint64_t steps);

/* These set the grid_bounds of every spatial index. */
INTERNAL void indexes_confine(const index_set *set, const double *lower, const double *upper);
INTERNAL void indexes_set_reach(const index_set *set, double reach);

static inline const grid *grid_of(const index_state *index) {
    return &((const spatial_index *)index)->grid;
}

#endif
