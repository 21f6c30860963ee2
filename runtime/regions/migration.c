#include "migration.h"

#include "exchange.h"
#include "numbers.h"
#include "weft/entity.h"

#include <math.h>

enum { PLACES_AT_ONCE = 256 };

/* ---- Finding the entities near a border ---- */

typedef struct place_scan {
    const weft_regions *r;
    region_state *region;
    place_visitor visit;
    weft_field_run runs[REGION_AXES];
    double lower[REGION_AXES];
    double upper[REGION_AXES];
} place_scan;

WEFT_INLINE void test_floats(uint8_t *inside, const char *first, size_t stride, size_t count, double lower,
                             double upper) {
    for (size_t i = 0; i < count; i++) {
        double x = (double)*(const float *)(const void *)(first + i * stride);
        inside[i] &= (uint8_t)((x >= lower) & (x < upper));
    }
}

/* Few entities are near a border, so this runs over whole arrays without a branch. With a constant stride it
 * vectorises. */
static void test_axis(const place_scan *scan, size_t a, size_t first, size_t count, uint8_t *inside) {
    const weft_type *type = scan->r->partition->fields[a].type;
    size_t stride = scan->runs[a].stride;
    const char *start = scan->runs[a].first + first * stride;
    double lower = scan->lower[a];
    double upper = scan->upper[a];
    if (type == &weft_f32_type && stride == 2 * sizeof(float)) {
        test_floats(inside, start, 2 * sizeof(float), count, lower, upper);
    } else if (type == &weft_f32_type) {
        test_floats(inside, start, stride, count, lower, upper);
    } else {
        double places[PLACES_AT_ONCE];
        numbers_read(places, type, start, stride, count);
        for (size_t i = 0; i < count; i++) {
            inside[i] &= (uint8_t)((places[i] >= lower) & (places[i] < upper));
        }
    }
}

static weft_status scan_places(const place_scan *scan, size_t first, size_t count) {
    size_t axes = scan->r->grid.axis_count;
    uint8_t inside[PLACES_AT_ONCE];
    memset(inside, 1, count);
    for (size_t a = 0; a < axes; a++) {
        test_axis(scan, a, first, count, inside);
    }
    weft_status status = WEFT_OK;
    for (const uint8_t *at = inside; status == WEFT_OK && (at = memchr(at, 0, count - (size_t)(at - inside))); at++) {
        size_t row = first + (size_t)(at - inside);
        double place[REGION_AXES] = {0};
        for (size_t a = 0; a < axes; a++) {
            const weft_field_run *run = &scan->runs[a];
            numbers_read(&place[a], scan->r->partition->fields[a].type, run->first + row * run->stride, 0, 1);
        }
        if (isfinite(place[0]) && isfinite(place[1]) && isfinite(place[2])) {
            status = scan->visit(scan->r, scan->region, scan->runs[0].entities[row], place);
        }
    }
    return status;
}

static bool next_places(place_scan *scan) {
    const weft_partition *partition = scan->r->partition;
    bool found = false;
    for (size_t a = 0; a < partition->field_count; a++) {
        found = weft_field_run_next(scan->region->shown.world, partition->component, partition->fields[a].offset,
                                    &scan->runs[a]);
    }
    return found;
}

weft_status choose_near_borders(const weft_regions *r, region_state *region, const double *margins,
                                place_visitor visit) {
    place_scan scan = {.r = r, .region = region, .visit = visit};
    for (size_t a = 0; a < REGION_AXES; a++) {
        scan.lower[a] = region->lower[a] + margins[a];
        scan.upper[a] = region->upper[a] - margins[a];
    }
    FOR_EACH_BORDER(border, region) {
        border->chosen.count = 0;
    }
    weft_status status = WEFT_OK;
    while (status == WEFT_OK && region->border_count != 0 && next_places(&scan)) {
        for (size_t done = 0; status == WEFT_OK && done < scan.runs[0].count; done += PLACES_AT_ONCE) {
            size_t rest = scan.runs[0].count - done;
            status = scan_places(&scan, done, rest < PLACES_AT_ONCE ? rest : PLACES_AT_ONCE);
        }
    }
    return status;
}

/* ---- Migration ---- */

static weft_status choose_emigrant(const weft_regions *r, region_state *region, weft_entity entity,
                                   const double *place) {
    if (!weft_entity_is_null(weft_entity_parent(region->shown.world, entity))) {
        return WEFT_OK;
    }
    int steps[REGION_AXES];
    for (size_t a = 0; a < REGION_AXES; a++) {
        const region_axis *axis = &r->grid.axes[a];
        int distance = axis_distance(axis, region->shown.cell[a], axis_cell(axis, place[a]));
        steps[a] = (distance > 0) - (distance < 0);
        region->sent_far = region->sent_far || distance != steps[a];
    }
    uint8_t towards = region->border_towards[direction_of(steps)];
    if (towards == NO_NEIGHBOUR) { /* it is at a periodic image of a place in this region */
        return WEFT_OK;
    }
    region->migrations++;
    return weft_bytes_append(&region->borders[towards].chosen, &entity, sizeof entity) ? WEFT_OK : WEFT_NO_MEMORY;
}

static weft_status send_emigrants(const weft_regions *r, region_state *region, const void *user) {
    (void)user;
    region->sent_far = false;
    if (!region->unsettled) {
        return WEFT_OK;
    }
    weft_status status = choose_near_borders(r, region, (double[REGION_AXES]){0}, choose_emigrant);
    FOR_EACH_BORDER(border, region) {
        weft_entity_span leaving = bytes_as_entities(border->chosen);
        if (status == WEFT_OK && leaving.count != 0) {
            status = weft_entities_pack(region->shown.world, leaving, false, &border->outbox);
            status = status == WEFT_OK ? weft_entities_withdraw(region->shown.world, leaving) : status;
        }
    }
    return status;
}

static weft_status admit_immigrants(const weft_regions *r, region_state *region, const void *user) {
    (void)r, (void)user;
    weft_status status = WEFT_OK;
    region->unsettled = false;
    FOR_EACH_BORDER(border, region) {
        if (status == WEFT_OK && border->inbox.count != 0) {
            status = weft_entities_unpack(region->shown.world, border->inbox.items, border->inbox.count, NULL);
            region->unsettled = true;
        }
    }
    return status;
}

bool migrate_entities(weft_regions *r) {
    FOR_EACH_REGION(region, r) {
        region->unsettled = true;
    }
    for (bool again = true; again;) {
        domain_visit(r, send_emigrants, NULL);
        again = false;
        FOR_EACH_REGION(region, r) {
            again = again || region->sent_far;
        }
        if (!exchange_borders(r, &again)) {
            return false;
        }
        domain_visit(r, admit_immigrants, NULL);
    }
    return true;
}
