#include "spatial_index.h"

#include "../storage/reorder.h"

/* Entities seldom move far in so many steps, and a sort costs about as much as a few builds. */
enum { STEPS_PER_SORT = 32 };

static bool init_spatial(index_state *base) {
    grid *g = &((spatial_index *)base)->grid;
    base->shared = &g->shared;
    return grid_init(g, &base->state->fixed.memory, base->info->index, base->query);
}

/* Rounded as the offsets are. Zero, for no period, stands for all that is absent, not positive or not finite. */
static double present_period(const spatial_index *index, const weft_period *period) {
    const char *value = period->resource ? singleton_value(state_find(index->base.state, period->resource)) : NULL;
    double length = value ? read_number(period->field.type, value + period->field.offset) : period->length;
    length = grid_rounded(&index->grid, length);
    return length > 0 && length <= DBL_MAX ? length : 0;
}

/* Returns whether any has changed. */
static bool update_periods(spatial_index *index) {
    const weft_period *wrap = index->base.info->index->wrap;
    bool changed = false;
    for (size_t a = 0; wrap && a < index->grid.cells.axis_count; a++) {
        double period = present_period(index, &wrap[a]);
        changed = changed || period != index->grid.cells.ranges[a].period;
        index->grid.cells.ranges[a].period = period;
    }
    return changed;
}

/* The grid's order follows that of the rows, which can change though no entity comes into it or goes. */
static bool rows_have_moved(const spatial_index *index) {
    const query_state *q = index->base.query;
    for (size_t at = 0; q->store->row_moves != index->row_moves && at < q->bindings.count; at += q->stride) {
        if (bound_table(q->bindings.items + at)->last_move > index->row_moves) {
            return true;
        }
    }
    return false;
}

static bool update_spatial(index_state *base, thread_pool *pool) {
    spatial_index *index = (spatial_index *)base;
    bool stale = update_periods(index) || !write_log_is_empty(&base->log) || rows_have_moved(index);
    index->row_moves = base->state->store.row_moves;
    return !stale || grid_build(&index->grid, base->state->mem, pool);
}

static void release_spatial(index_state *base) {
    grid_clear(&((spatial_index *)base)->grid, base->state->mem);
}

const index_kind *spatial_index_kind(void) {
    static const index_kind kind = {
        .size = sizeof(spatial_index), .init = init_spatial, .update = update_spatial, .release = release_spatial};
    return &kind;
}

const index_state *spatial_index_none(void) {
    static const spatial_index none = {.base.shared = &none.grid.shared, .grid.wide = true};
    return &none.base;
}

/* A sort that moves a row makes the grid stale. So if the grid is still the one that was last sorted by, that sort
 * moved none, and neither would this one: leaving it out does not make the state depend on history. */
static void sort_rows_by(spatial_index *index, thread_pool *pool) {
    const grid *g = &index->grid;
    if (index_refresh(&index->base, pool) && g->count != 0 && g->shared.version != index->sorted &&
        store_reorder(&index->base.state->store, pool, g->shared.columns[0], g->count)) {
        index->sorted = g->shared.version;
    }
}

void indexes_sort_rows(const index_set *set, const index_layout *layout, thread_pool *pool, uint64_t steps) {
    for (size_t i = 0; steps % STEPS_PER_SORT == 0 && i < set->count; i++) {
        const weft_index *declared_index = layout->items[i].index;
        if (declared_index->sort && index_layout_find(layout, declared_index) == i) {
            sort_rows_by((spatial_index *)set->items[i], pool);
        }
    }
}

static grid_bounds *bounds_of(index_state *index) {
    return index->info->kind == spatial_index_kind() ? &((spatial_index *)index)->grid.bounds : NULL;
}

void indexes_confine(const index_set *set, const double *lower, const double *upper) {
    indexes_release(set);
    for (size_t i = 0; i < set->count; i++) {
        grid_bounds *bounds = bounds_of(set->items[i]);
        if (bounds) {
            bounds->confined = true;
            memcpy(bounds->lower, lower, sizeof bounds->lower);
            memcpy(bounds->upper, upper, sizeof bounds->upper);
        }
    }
}

void indexes_set_reach(const index_set *set, double reach) {
    for (size_t i = 0; i < set->count; i++) {
        grid_bounds *bounds = bounds_of(set->items[i]);
        if (bounds) {
            bounds->reach = reach;
        }
    }
}
