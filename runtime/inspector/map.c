/* Entities as points, in one pass over the world. */
#include "filter.h"
#include "methods.h"
#include "place.h"

#include <math.h>

enum { DEFAULT_POINTS = 20000, MAX_POINTS = 50000 };
enum { MAP_X, MAP_Y, MAP_COLOR, MAP_AXES };

/* A number in a component, at the same offset for every entity. */
typedef struct map_axis {
    const weft_component *component; /* NULL if no colour is asked for */
    const weft_type *type;
    size_t offset;
} map_axis;

typedef struct map_range {
    double least;
    double greatest;
} map_range;

typedef struct map_point {
    double at[MAP_AXES];
    weft_entity entity;
} map_point;

/* It keeps the points whose handles hash to less than a threshold, which falls by fixed steps until they fit. So the
 * sample depends on nothing but the handles, and does not flicker as the entities move. */
typedef struct map_plot {
    map_range ranges[MAP_AXES];
    map_range box[2];
    uint64_t total;
    uint64_t inside;
    uint64_t threshold;
    map_point *points; /* with room for one more than the limit */
    size_t count;
    size_t limit;
} map_plot;

/* ---- The params ---- */

/* Follows one step of a valid path, which it may cut after that step. Returns the rest, or NULL in a list. */
static char *follow_step(map_axis *axis, char *step) {
    char *rest = step + 1 + strcspn(step + 1, step[0] == '.' ? ".[" : "]");
    char stop = *rest;
    *rest = 0;
    if (axis->type->kind == WEFT_KIND_STRUCT) {
        const weft_field *field = weft_type_field(axis->type, step + 1);
        axis->offset += field->offset;
        axis->type = field->type;
    } else if (axis->type->kind == WEFT_KIND_ARRAY) {
        const weft_enum_value *named = axis->type->index_type ? weft_enum_find(axis->type->index_type, step + 1) : NULL;
        axis->type = axis->type->element;
        axis->offset += (named ? (size_t)named->value : strtoul(step + 1, NULL, 10)) * axis->type->size;
    } else {
        return NULL;
    }
    *rest = stop;
    return stop == ']' ? rest + 1 : rest;
}

static map_axis param_axis(request *r, const char *key) {
    value_place at = param_path(r, key);
    if (r->failed || !at.path) {
        return (map_axis){0};
    }
    map_axis axis = {at.component, at.component ? at.component->type : NULL, 0};
    char *rest = at.component ? request_keep(r, strdup(at.rest)) : NULL;
    while (rest && *rest != 0) {
        rest = follow_step(&axis, rest);
    }
    if (!rest || !type_is_plottable(at.type)) {
        request_fail(r, RPC_BAD_PARAM,
                     "'%s' must lead to a number, a bool or an enum in a component, outside any list: %.200s", key,
                     at.path);
    }
    return axis;
}

static void param_box(request *r, map_range box[2]) {
    const json_t *given = param_given(r, "box");
    for (size_t axis = 0; axis < 2; axis++) {
        const json_t *from = json_array_get(given, axis);
        const json_t *to = json_array_get(given, axis + 2);
        if (given && (json_array_size(given) != 4 || !json_is_number(from) || !json_is_number(to))) {
            request_fail(r, RPC_BAD_PARAM, "'box' must be four numbers: [x0, y0, x1, y1]");
        }
        double a = given ? json_number_value(from) : -HUGE_VAL;
        double b = given ? json_number_value(to) : HUGE_VAL;
        box[axis] = a < b ? (map_range){a, b} : (map_range){b, a};
    }
}

/* ---- The points ---- */

/* Fibonacci hashing, and a second round so that handles in a row do not make stripes. */
static uint64_t sample_rank(weft_entity entity) {
    const uint64_t golden = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t bits = ((uint64_t)entity.generation << 32 | entity.index) * golden;
    return ((bits ^ bits >> 32) * golden) >> 32;
}

static void thin_out(map_plot *plot) {
    plot->threshold = plot->threshold * 7 / 8;
    size_t kept = 0;
    for (size_t i = 0; i < plot->count; i++) {
        plot->points[kept] = plot->points[i];
        kept += sample_rank(plot->points[i].entity) < plot->threshold;
    }
    plot->count = kept;
}

static void widen_range(map_range *range, double number) {
    range->least = number < range->least ? number : range->least;
    range->greatest = number > range->greatest ? number : range->greatest;
}

static bool is_within(map_range range, double number) {
    return number >= range.least && number <= range.greatest;
}

static void plot_point(map_plot *plot, map_point point) {
    if (!isfinite(point.at[MAP_X]) || !isfinite(point.at[MAP_Y])) {
        return;
    }
    plot->total++;
    widen_range(&plot->ranges[MAP_X], point.at[MAP_X]);
    widen_range(&plot->ranges[MAP_Y], point.at[MAP_Y]);
    if (isfinite(point.at[MAP_COLOR])) {
        widen_range(&plot->ranges[MAP_COLOR], point.at[MAP_COLOR]);
    }
    if (!is_within(plot->box[MAP_X], point.at[MAP_X]) || !is_within(plot->box[MAP_Y], point.at[MAP_Y])) {
        return;
    }
    plot->inside++;
    if (sample_rank(point.entity) < plot->threshold) {
        plot->points[plot->count++] = point;
    }
    while (plot->count > plot->limit) {
        thin_out(plot);
    }
}

static void plot_world(map_plot *plot, const weft_world *world, const map_axis axes[MAP_AXES],
                       const entity_filter *filter) {
    for (weft_scan scan = {.world = world}; weft_scan_next(&scan);) {
        const void *values[MAP_AXES][WEFT_SCAN_ROWS];
        uint64_t having[MAP_AXES] = {0};
        for (size_t axis = 0; axis < MAP_AXES && axes[axis].component; axis++) {
            having[axis] = weft_scan_values(&scan, axes[axis].component, axes[axis].offset, values[axis]);
        }
        FOR_EACH_ROW(row, filter_rows(filter, &scan, having[MAP_X] & having[MAP_Y])) {
            map_point point = {.entity = scan.entities[row]};
            for (size_t axis = 0; axis < MAP_AXES; axis++) {
                point.at[axis] =
                    (having[axis] >> row & 1) != 0 ? value_as_double(axes[axis].type, values[axis][row]) : (double)NAN;
            }
            plot_point(plot, point);
        }
    }
}

/* ---- The result ---- */

/* One little-endian word for each point: its coordinate on an axis, or for MAP_AXES its handle. */
static uint64_t word_of_point(const map_point *point, size_t axis) {
    uint64_t word = (uint64_t)point->entity.generation << 32 | point->entity.index;
    if (axis != MAP_AXES) {
        memcpy(&word, &point->at[axis], sizeof word);
    }
    return word;
}

static json_t *base64_json(const map_plot *plot, size_t axis) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t size = 8 * plot->count;
    size_t length = (size + 2) / 3 * 4;
    char *text = malloc(length + 1);
    for (size_t at = 0; text && at < size; at += 3) {
        uint32_t bits = 0;
        for (size_t byte = at; byte < at + 3; byte++) {
            bits = bits << 8 |
                   (byte < size ? (uint8_t)(word_of_point(&plot->points[byte / 8], axis) >> byte % 8 * 8) : 0U);
        }
        for (size_t i = 0; i < 4; i++) {
            text[at / 3 * 4 + i] = (char)(at + i <= size ? digits[bits >> (18 - 6 * i) & 63] : '=');
        }
    }
    json_t *encoded = json_stringn_nocheck(text, length);
    free(text);
    return encoded;
}

static json_t *plot_json(const map_plot *plot) {
    const map_range *x = &plot->ranges[MAP_X];
    const map_range *y = &plot->ranges[MAP_Y];
    const map_range *color = &plot->ranges[MAP_COLOR];
    json_t *result = json_pack("{sososo}", "total", count_json(plot->total), "inside", count_json(plot->inside),
                               "count", count_json(plot->count));
    json_put(&result, "bounds",
             plot->total != 0 ? json_pack("[ffff]", x->least, y->least, x->greatest, y->greatest) : json_null());
    json_put(&result, "color_range",
             color->least <= color->greatest ? json_pack("[ff]", color->least, color->greatest) : json_null());
    json_put(&result, "x", base64_json(plot, MAP_X));
    json_put(&result, "y", base64_json(plot, MAP_Y));
    json_put(&result, "color", base64_json(plot, MAP_COLOR));
    json_put(&result, "entities", base64_json(plot, MAP_AXES));
    return result;
}

json_t *answer_map_get(request *r) {
    static const char *const keys[MAP_AXES] = {"x", "y", "color"};
    map_plot plot = {.threshold = (uint64_t)1 << 32};
    map_axis axes[MAP_AXES];
    for (size_t axis = 0; axis < MAP_AXES; axis++) {
        axes[axis] = param_axis(r, keys[axis]);
        plot.ranges[axis] = (map_range){HUGE_VAL, -HUGE_VAL};
    }
    entity_filter filter = param_filter(r);
    param_box(r, plot.box);
    plot.limit = (size_t)param_count(r, "limit", DEFAULT_POINTS, MAX_POINTS);
    plot.points = request_keep(r, malloc((plot.limit + 1) * sizeof *plot.points));
    if (r->failed) {
        return NULL;
    }
    plot_world(&plot, r->world, axes, &filter);
    return plot_json(&plot);
}
