#include "ghosts.h"

#include "migration.h"
#include "numbers.h"

#include <math.h>

/* One merged field of one ghost. A word for each of its numbers follows. A border's `shares` hold such records while
 * the schedule runs, and those that have gained something then go to its outbox. */
typedef struct share_record {
    uint32_t ghost;
    uint32_t merge;
    uint64_t count;
} share_record;

/* ---- Choosing ghosts ---- */

/* A little more than the reach, for all that a search may round. An offset that wraps is rounded at the period's scale.
 */
static double ghost_margin(const weft_regions *r, size_t a) {
    const region_axis *axis = &r->grid.axes[a];
    return r->grid.reach * (1 + 0x1p-16) + (axis->periodic ? axis_length(axis) * 0x1p-20 : 0);
}

/* The image of a coordinate that is nearest to a region. */
static double beside_region(const weft_regions *r, const region_state *region, size_t a, double x) {
    double centre = (region->shown.lower[a] + region->shown.upper[a]) / 2;
    bool is_inside = x >= region->lower[a] && x < region->upper[a];
    return is_inside || !r->grid.axes[a].periodic ? x : centre + remainder(x - centre, axis_length(&r->grid.axes[a]));
}

/* Whether a region that is no neighbour could see a place. Only a child can be so far from home. */
static bool is_beyond_neighbours(const weft_regions *r, const region_state *region, size_t a, double x) {
    const region_axis *axis = &r->grid.axes[a];
    uint32_t along = region->shown.cell[a];
    double allowed = axis_length(axis) / axis->count - r->grid.reach;
    bool below = x < region->lower[a] - allowed && (axis->periodic ? axis->count > 3 : along > 1);
    return below || (x > region->upper[a] + allowed && (axis->periodic ? axis->count > 3 : along + 2 < axis->count));
}

static weft_status choose_ghost(const weft_regions *r, region_state *region, weft_entity entity, const double *place) {
    int from[REGION_AXES];
    int to[REGION_AXES];
    for (size_t a = 0; a < REGION_AXES; a++) {
        double x = beside_region(r, region, a, place[a]);
        bool is_outside = x < region->lower[a] || x > region->upper[a];
        if (is_outside && is_beyond_neighbours(r, region, a, x)) {
            return region_mistake(
                region,
                "a child at x = %g, y = %g is too far from its parent's region for all who could find "
                "it to have its ghost: keep it nearer, detach it, or use fewer regions",
                place[0], place[1]);
        }
        from[a] = -(is_outside || x < region->lower[a] + ghost_margin(r, a));
        to[a] = is_outside || x >= region->upper[a] - ghost_margin(r, a);
    }
    uint32_t given = 0;
    int steps[REGION_AXES];
    for (steps[2] = from[2]; steps[2] <= to[2]; steps[2]++) {
        for (steps[1] = from[1]; steps[1] <= to[1]; steps[1]++) {
            for (steps[0] = from[0]; steps[0] <= to[0]; steps[0]++) {
                uint8_t towards = region->border_towards[direction_of(steps)];
                if (towards == NO_NEIGHBOUR || (given >> towards & 1) != 0) {
                    continue;
                }
                given |= (uint32_t)1 << towards;
                if (!weft_bytes_append(&region->borders[towards].chosen, &entity, sizeof entity)) {
                    return WEFT_NO_MEMORY;
                }
            }
        }
    }
    return WEFT_OK;
}

/* A period that a resource holds may change, so it is read anew. Zero stands for none. */
static double period_of_index(const weft_world *world, const weft_index *index, size_t a) {
    const weft_period *wrap = index->wrap ? &index->wrap[a] : &(const weft_period){0};
    const char *holder = wrap->resource ? weft_resource_read(world, wrap->resource) : NULL;
    double period = wrap->length;
    if (holder) {
        numbers_read(&period, wrap->field.type, holder + wrap->field.offset, 0, 1);
    }
    return period > 0 && isfinite(period) ? period : 0;
}

static weft_status check_periods(const weft_regions *r, const region_state *region, const weft_index *index) {
    for (size_t a = 0; index->radius > 0 && a < r->grid.axis_count; a++) {
        double period = period_of_index(region->shown.world, index, a);
        double length = r->grid.axes[a].periodic ? axis_length(&r->grid.axes[a]) : 0;
        if (fabs(period - length) > length * 0x1p-22) {
            return region_mistake(region,
                                  "along %c the index '%s' has the period %g and the regions have %g, where 0 is none: "
                                  "make its 'wrap' agree with `periodic`, `lower` and `upper`",
                                  "xyz"[a], index -> label.name, period, length);
        }
    }
    return WEFT_OK;
}

weft_status ghosts_send(const weft_regions *r, region_state *region, const void *stage) {
    (void)stage;
    weft_status status = WEFT_OK;
    for (size_t m = 0; m < r->schema->module_count; m++) {
        for (size_t i = 0; status == WEFT_OK && i < r->schema->modules[m]->index_count; i++) {
            status = check_periods(r, region, r->schema->modules[m]->indexes[i]);
        }
    }
    double margins[REGION_AXES] = {ghost_margin(r, 0), ghost_margin(r, 1), ghost_margin(r, 2)};
    status = status == WEFT_OK ? choose_near_borders(r, region, margins, choose_ghost) : status;
    FOR_EACH_BORDER(border, region) {
        if (status == WEFT_OK) {
            status = weft_entities_pack(region->shown.world, bytes_as_entities(border->chosen), true, &border->outbox);
        }
    }
    return status;
}

/* ---- Contributions to ghosts ---- */

static bool begin_shares(weft_world *world, region_border *border, const weft_stage *stage, uint32_t number) {
    const weft_merge *merge = &stage->merges[number];
    weft_entity_span ghosts = bytes_as_entities(border->ghosts);
    for (uint32_t i = 0; merge->component && i < ghosts.count; i++) {
        merge_pass pass = {.merge = merge, .action = MERGE_COUNT};
        if (!weft_component_edit(world, merge->component, ghosts.items[i], merge_visit, &pass)) {
            continue;
        }
        share_record *record = weft_bytes_extend(&border->shares, sizeof *record + pass.count * sizeof(uint64_t));
        if (!record) {
            return false;
        }
        *record = (share_record){i, number, pass.count};
        pass = (merge_pass){merge, MERGE_BEGIN, (uint64_t *)(record + 1), .limit = pass.count};
        weft_component_edit(world, merge->component, ghosts.items[i], merge_visit, &pass);
    }
    return true;
}

static size_t share_record_size(const share_record *record) {
    return sizeof *record + (size_t)record->count * sizeof(uint64_t);
}

/* Returns whether it has collected any contribution. An entity that has died since has none, and takes none. */
static bool pass_record(weft_world *world, const weft_stage *stage, share_record *record, weft_bytes entities,
                        merge_action action) {
    const weft_merge *merge = &stage->merges[record->merge];
    merge_pass pass = {merge, action, (uint64_t *)(record + 1), .limit = (size_t)record->count};
    weft_component_edit(world, merge->component, bytes_as_entities(entities).items[record->ghost], merge_visit, &pass);
    return pass.contributed;
}

weft_status ghosts_admit(region_state *region, const weft_stage *stage) {
    weft_world *world = region->shown.world;
    weft_status status = WEFT_OK;
    FOR_EACH_BORDER(border, region) {
        border->ghosts.count = border->shares.count = 0;
        if (status == WEFT_OK && border->inbox.count != 0) {
            status = weft_entities_unpack(world, border->inbox.items, border->inbox.count, &border->ghosts);
        }
        for (uint32_t i = 0; status == WEFT_OK && i < stage->merge_count; i++) {
            status = begin_shares(world, border, stage, i) ? WEFT_OK : WEFT_NO_MEMORY;
        }
        region->ghosts += bytes_as_entities(border->ghosts).count;
    }
    return status;
}

weft_status ghosts_dismiss(region_state *region, const weft_stage *stage) {
    weft_world *world = region->shown.world;
    weft_status status = WEFT_OK;
    FOR_EACH_BORDER(border, region) {
        for (size_t at = 0; status == WEFT_OK && at < border->shares.count;) {
            share_record *record = (share_record *)(void *)(border->shares.items + at);
            if (pass_record(world, stage, record, border->ghosts, MERGE_COLLECT) &&
                !weft_bytes_append(&border->outbox, record, share_record_size(record))) {
                status = WEFT_NO_MEMORY;
            }
            at += share_record_size(record);
        }
        weft_status withdrawn = weft_entities_withdraw(world, bytes_as_entities(border->ghosts));
        status = status == WEFT_OK ? withdrawn : status;
    }
    return status;
}

weft_status ghosts_fold_shares(const weft_regions *r, region_state *region, const void *stage) {
    (void)r;
    FOR_EACH_BORDER(border, region) {
        for (size_t at = 0; at < border->inbox.count;) {
            share_record *record = (share_record *)(void *)(border->inbox.items + at);
            pass_record(region->shown.world, stage, record, border->chosen, MERGE_FOLD);
            at += share_record_size(record);
        }
    }
    return WEFT_OK;
}
