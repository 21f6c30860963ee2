/* The host's calls on indexes. Reading one changes no state, so they do not end with world_leave, and a loop of the
 * host's may make them. */
#include "../index/spatial_index.h"
#include "../index/value_index.h"
#include "world.h"

/* NULL after a mistake. */
static index_state *enter_index(weft_world *world, const weft_index *index, bool spatial, const char *function) {
    size_t at = index_layout_find(&world->app->indexes, index);
    index_state *state = world_require(world, at < world->indexes.count ? world->indexes.items[at] : NULL, index);
    if (state && spatial != (index->radius > 0)) {
        report_mistake(&world->report, "%s: the index '%s' is by %s", function, index->label.name,
                       spatial ? "value, so use weft_index_find" : "place, so use weft_index_nearest");
        return NULL;
    }
    return state && world_enter_quietly(world, function) ? state : NULL;
}

weft_status weft_index_find(weft_world *world, const weft_index *index, const void *const *key,
                            weft_entity_span *found) {
    *found = (weft_entity_span){NULL, 0};
    index_state *state = enter_index(world, index, false, __func__);
    if (!state) {
        return WEFT_MISTAKE;
    }
    return value_index_find((value_index *)state, key, found) ? WEFT_OK : WEFT_NO_MEMORY;
}

static weft_status view_index(weft_world *world, const weft_index *index, const index_state **view,
                              const char *function) {
    index_state *state = enter_index(world, index, true, function);
    bool ready = state && index_refresh(state, world->scheduler->app.pool);
    *view = ready ? state : spatial_index_none();
    return ready ? WEFT_OK : state ? WEFT_NO_MEMORY : WEFT_MISTAKE;
}

weft_status weft_index_view(weft_world *world, const weft_index *index, const index_state **view) {
    return view_index(world, index, view, __func__);
}

/* As in a generated search, the point of an index of floats is rounded to floats. */
weft_status weft_index_nearest(weft_world *world, const weft_index *index, weft_neighbour *nearest, size_t most,
                               double radius, const double *point, size_t *count) {
    const index_state *view = NULL;
    weft_status status = view_index(world, index, &view, __func__);
    double at[MAX_AXES] = {0};
    for (size_t a = 0; status == WEFT_OK && a < index->field_count; a++) {
        at[a] = grid_rounded(grid_of(view), point[a]);
    }
    *count = weft_search_nearest(view, nearest, most, radius, at[0], at[1], at[2]);
    return status;
}
