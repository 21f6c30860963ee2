/* The part of a search that weft/contract.h leaves to the runtime: finding its boxes of cells wherever it is. */
#include "grid.h"

/* The cells to visit along an axis, in two parts if they pass its fold. */
typedef struct axis_span {
    uint32_t first[2];
    uint32_t count[2];
} axis_span;

static bool reaches_edge(const cell_range *range, double x, double reach) {
    return range->period != 0 && (x - reach <= range->highest - range->period + range->slack ||
                                  x + reach >= range->lowest + range->period - range->slack);
}

static void span_axis(axis_span *out, const weft_axis *axis, double x, double reach) {
    int64_t from = cell_along(axis, x - reach);
    int64_t count = cell_along(axis, x + reach) - from + 1;
    bool whole = count >= axis->count;
    out->first[0] = whole ? 0 : cell_folded(axis, from);
    out->count[0] = whole ? axis->count : (uint32_t)min_size((size_t)count, axis->count - out->first[0]);
    out->count[1] = whole ? 0 : (uint32_t)count - out->count[0];
}

void weft_search_plan(weft_search *search, const weft_grid *searched, double radius, double x, double y, double z) {
    const grid *g = (const grid *)searched;
    const double point[MAX_AXES] = {x, y, z};
    search->box_count = 0;
    search->wraps = false;
    search->limit = grid_rounded(g, radius * radius);
    memset(search->centre, 0, sizeof search->centre);
    if (!(radius >= 0 && fabs(x) <= DBL_MAX && fabs(y) <= DBL_MAX && fabs(z) <= DBL_MAX)) {
        return;
    }
    if (g->bounds.confined && radius > grid_sight(g, point)) {
        grid_refuse_search(g, radius, point);
        return;
    }
    if (g->count == 0) {
        return;
    }
    double reach = search->limit <= DBL_MAX ? weft_search_reach(radius, g->wide) : search->limit;
    axis_span spans[MAX_AXES] = {[2] = {{0, 0}, {1, 0}}};
    for (size_t a = 0; a < g->cells.axis_count; a++) {
        const cell_range *range = &g->cells.ranges[a];
        search->period[a] = range->period;
        search->point[a] = wrap_coordinate(point[a], range->period);
        bool wraps = reaches_edge(range, search->point[a], reach);
        span_axis(&spans[a], &searched->axes[a], search->point[a], wraps ? reach + range->slack : reach);
        search->wraps = search->wraps || wraps;
    }
    for (size_t a = 0; !search->wraps && a < g->cells.axis_count; a++) {
        search->centre[a] = search->point[a];
    }
    for (size_t k = 0; k < 2 && spans[2].count[k] != 0; k++) {
        for (size_t j = 0; j < 2 && spans[1].count[j] != 0; j++) {
            uint32_t row = (spans[2].first[k] * searched->axes[1].count + spans[1].first[j]) * searched->axes[0].count;
            for (size_t i = 0; i < 2 && spans[0].count[i] != 0; i++) {
                search->boxes[search->box_count++] =
                    (weft_box){row + spans[0].first[i], {spans[0].count[i], spans[1].count[j], spans[2].count[k]}};
            }
        }
    }
}

void weft_search_interrupted(const weft_grid *searched) {
    const grid *g = (const grid *)searched;
    report_mistake(g->query->report,
                   "the index '%s' was rebuilt under a search; take one view before the loop, and collect the handles "
                   "to change them after it",
                   g->index->label.name);
}
