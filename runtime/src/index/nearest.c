/* The search for the nearest entities. It searches ever further until it has enough, and keeps the best so far in a
 * heap whose first item is the furthest. */
#include "spatial_index.h"

static bool is_nearer(const weft_neighbour *a, const weft_neighbour *b) {
    return a->distance2 < b->distance2 || (a->distance2 <= b->distance2 && a->entity.index < b->entity.index);
}

/* Puts an item in the place `at`, or further down. */
static void sift_down(weft_neighbour *heap, size_t count, size_t at, weft_neighbour item) {
    for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && is_nearer(&heap[child], &heap[child + 1]);
        if (!is_nearer(&item, &heap[child])) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = item;
}

static void make_heap(weft_neighbour *items, size_t count) {
    for (size_t at = count / 2; at-- > 0;) {
        sift_down(items, count, at, items[at]);
    }
}

static bool next_neighbour(const grid *g, weft_search *search, weft_walk *walk, weft_neighbour *found) {
    int axes = (int)g->cells.axis_count;
    size_t lane = 0;
    size_t at = 0;
    if (!(g->wide ? (axes == 2 ? weft_walk_next_wide(search, walk, 2, &lane, &at)
                               : weft_walk_next_wide(search, walk, 3, &lane, &at))
                  : (axes == 2 ? weft_walk_next_narrow(search, walk, 2, &lane, &at)
                               : weft_walk_next_narrow(search, walk, 3, &lane, &at)))) {
        return false;
    }
    *found = (weft_neighbour){.entity = ((const weft_entity *)g->shared.columns[0])[at]};
    found->distance2 = g->wide ? search->lanes.wide.distance2[lane] : (double)search->lanes.narrow.distance2[lane];
    for (int a = 0; a < axes; a++) {
        found->offset[a] = g->wide ? search->lanes.wide.offset[a][lane] : (double)search->lanes.narrow.offset[a][lane];
    }
    return true;
}

/* Leaves a heap of the nearest that a search finds, and returns its size. */
static size_t keep_nearest(const grid *g, weft_search *search, weft_walk walk, weft_neighbour *heap, size_t most) {
    size_t count = 0;
    for (weft_neighbour found; next_neighbour(g, search, &walk, &found);) {
        if (count < most) {
            heap[count++] = found;
            make_heap(heap, count == most ? count : 0);
        } else if (is_nearer(&found, &heap[0])) {
            sift_down(heap, count, 0, found);
        }
    }
    make_heap(heap, count < most ? count : 0);
    return count;
}

/* Whether a search of that reach visits every cell, so that a wider one costs no more. */
static bool reaches_every_cell(const grid *g, double reach) {
    bool all = true;
    for (size_t a = 0; a < g->cells.axis_count; a++) {
        all = all && !(2 * reach * g->shared.axes[a].scale < g->shared.axes[a].count);
    }
    return all;
}

static size_t find_nearest(const index_state *state, weft_neighbour *out, size_t most, double radius, double x,
                           double y, double z) {
    if (grid_of(state)->count == 0) {
        return 0;
    }
    const grid *g = grid_of(state);
    size_t count = 0;
    double reach = g->cells.side;
    for (bool last = false; count < most && !last;) {
        last = !(reach < radius) || reaches_every_cell(g, reach);
        weft_search search;
        double searched = grid_rounded(g, last ? radius : reach);
        weft_walk walk = weft_walk_begin(&search, state, g->wide, (int)g->cells.axis_count, searched, x, y, z);
        count = keep_nearest(g, &search, walk, out, most);
        reach *= 2;
    }
    for (size_t rest = count; rest-- > 1;) {
        weft_neighbour furthest = out[0];
        sift_down(out, rest, 0, out[rest]);
        out[rest] = furthest;
    }
    return count;
}

/* In a region, a radius that passes the ghosts is no mistake if enough entities are nearer than their edge. */
size_t weft_search_nearest(const index_state *state, weft_neighbour *out, size_t most, double radius, double x,
                           double y, double z) {
    const grid *g = grid_of(state);
    const double point[MAX_AXES] = {x, y, z};
    bool is_finite = fabs(x) <= DBL_MAX && fabs(y) <= DBL_MAX && fabs(z) <= DBL_MAX;
    double sight = g->bounds.confined && is_finite ? grid_sight(g, point) : radius;
    if (!(radius > sight && radius >= 0)) {
        return find_nearest(state, out, most, radius, x, y, z);
    }
    size_t count = find_nearest(state, out, most, sight * (1 - 0x1p-22), x, y, z); /* rounding must not raise it */
    if (count < most) {
        grid_refuse_search(g, radius, point);
    }
    return count;
}
