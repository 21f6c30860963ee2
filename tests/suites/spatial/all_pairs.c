/* The answer that every search must give, worked out by looking at each point. */
#include "fixture.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_POINTS = 16384, NEAREST = 7 };

typedef struct answer {
    weft_neighbour items[MOST_POINTS];
    size_t count;
} answer;

static answer expected;
static answer found;

static double rounded(double x, bool narrow) {
    return narrow ? (double)(float)x : x;
}

static double offset_along(double to, double from, double period, bool narrow) {
    if (period > 0) {
        to = fmod(to, period) + (fmod(to, period) < -period / 2 ? period : 0);
        from = fmod(from, period) + (fmod(from, period) < -period / 2 ? period : 0);
    }
    double offset = rounded(to - from, narrow);
    return period > 0 && fabs(offset) > period / 2 ? offset - copysign(period, offset) : offset;
}

static int by_distance(const void *first, const void *second) {
    const weft_neighbour *a = first;
    const weft_neighbour *b = second;
    if (a->distance2 != b->distance2) {
        return a->distance2 < b->distance2 ? -1 : 1;
    }
    return (a->entity.index > b->entity.index) - (a->entity.index < b->entity.index);
}

static void scan(const weft_world *world, bool narrow, size_t axes, double radius, const double *point) {
    const space_Box *box = space_Box_read(world);
    const double periods[] = {box->x, rounded(box->y, narrow), box->z};
    radius = rounded(radius, narrow);
    expected.count = 0;
    WEFT_EACH(space_points, row, world) {
        space_Triple at = FIELD(row.place, at);
        const double place[] = {at.x, at.y, at.z};
        const double site[] = {FIELD(row.site, x), FIELD(row.site, y), FIELD(row.site, z)};
        weft_neighbour one = {.entity = row.entity};
        bool finite = true;
        for (size_t a = 0; a < axes; a++) {
            one.offset[a] = offset_along(narrow ? place[a] : site[a], rounded(point[a], narrow), periods[a], narrow);
            one.distance2 = rounded(one.distance2 + rounded(one.offset[a] * one.offset[a], narrow), narrow);
            finite = finite && isfinite(narrow ? place[a] : site[a]) && isfinite(rounded(point[a], narrow));
        }
        if (finite && radius >= 0 && one.distance2 <= rounded(radius * radius, narrow)) {
            expected.items[expected.count++] = one;
        }
    }
    qsort(expected.items, expected.count, sizeof *expected.items, by_distance);
}

static size_t differences(size_t count) {
    size_t wrong = found.count != count;
    for (size_t i = 0; wrong == 0 && i < count; i++) {
        const weft_neighbour *a = &found.items[i];
        const weft_neighbour *b = &expected.items[i];
        wrong += !weft_entity_equal(a->entity, b->entity) || a->distance2 != b->distance2 ||
                 a->offset[0] != b->offset[0] || a->offset[1] != b->offset[1] || a->offset[2] != b->offset[2];
    }
    found.count = 0;
    return wrong;
}

static size_t differences_in_any_order(void) {
    qsort(found.items, found.count, sizeof *found.items, by_distance);
    return differences(expected.count);
}

static bool has_load(const weft_world *world, weft_entity entity, uint32_t number) {
    space_Load load;
    return space_Load_get(world, entity, &load) && load.number == number;
}

#ifdef VARIANT_FIELDS
#define NUMBER_IN(batch, lane) (batch).load.number[lane]
#else
#define NUMBER_IN(batch, lane) (batch).load[lane].number
#endif

/* Defines a function that counts the faults of one index. The last arguments are the radius and the point. */
#define DEFINE_CHECK(index, real, axes, ...)                                                                           \
    static size_t faults_of_##index(weft_world *world, double radius, const double *p) {                               \
        scan(world, sizeof(real) == sizeof(float), axes, radius, p);                                                   \
        index##_index_handle view;                                                                                     \
        size_t faults = index##_view(world, &view) != WEFT_OK;                                                         \
        WEFT_EACH_WITHIN(index, hit, view, __VA_ARGS__) {                                                              \
            double z = (axes) == 3 ? hit.offset[(axes)-1] : 0;                                                         \
            found.items[found.count++] =                                                                               \
                (weft_neighbour){hit.entity, {hit.offset[0], hit.offset[1], z}, hit.distance2};                        \
            faults += !has_load(world, hit.entity, hit.load->number) || (uintptr_t)hit.load % 16 != 0;                 \
        }                                                                                                              \
        faults += differences_in_any_order();                                                                          \
        WEFT_EACH_BATCH_WITHIN(index, batch, view, __VA_ARGS__) {                                                      \
            WEFT_EACH_LANE(i) {                                                                                        \
                double z = (axes) == 3 ? batch.offset[(axes)-1][i] : 0;                                                \
                weft_neighbour one = {                                                                                 \
                    batch.entities[i], {batch.offset[0][i], batch.offset[1][i], z}, batch.distance2[i]};               \
                found.items[found.count] = one;                                                                        \
                found.count += (size_t)batch.within[i];                                                                \
                faults += batch.within[i] ? !has_load(world, one.entity, NUMBER_IN(batch, i))                          \
                                          : one.distance2 != 0 || one.offset[0] != 0 || one.offset[1] != 0 || z != 0;  \
            }                                                                                                          \
        }                                                                                                              \
        faults += differences_in_any_order();                                                                          \
        found.count = index##_nearest(view, found.items, NEAREST, __VA_ARGS__);                                        \
        return faults + differences(expected.count < NEAREST ? expected.count : NEAREST);                              \
    }

DEFINE_CHECK(space_flat, float, 2, (float)radius, (float)p[0], (float)p[1])
DEFINE_CHECK(space_solid, float, 3, (float)radius, (float)p[0], (float)p[1], (float)p[2])
DEFINE_CHECK(space_wide_flat, double, 2, radius, p[0], p[1])
DEFINE_CHECK(space_wide_solid, double, 3, radius, p[0], p[1], p[2])

size_t check_search(weft_world *world, double radius, double x, double y, double z) {
    size_t (*const checks[])(weft_world *, double, const double *) = {
        faults_of_space_flat, faults_of_space_solid, faults_of_space_wide_flat, faults_of_space_wide_solid};
    size_t total = 0;
    for (size_t i = 0; i < 4; i++) {
        if (checks[i](world, radius, (const double[]){x, y, z}) != 0) {
            ck_abort_msg("index %zu is wrong within %g of (%.9g, %.9g, %.9g)", i, radius, x, y, z);
        }
        total += expected.count;
    }
    return total;
}

size_t check_around_points(weft_world *world, double radius) {
    size_t total = 0;
    size_t seen = 0;
    size_t count = space_points_count(world);
    size_t step = count / (count > 1000 ? 3 : 24) + 1;
    WEFT_EACH(space_points, row, world) {
        space_Triple at = FIELD(row.place, at);
        total += seen++ % step == 0 ? check_search(world, radius, at.x, at.y, at.z) : 0;
    }
    return total;
}
