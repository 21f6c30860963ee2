/* The methods that watch values, and tell what has changed them. */
#include "inspector.h"
#include "methods.h"

#include <math.h>

enum { DEFAULT_TRACED_FRAMES = 600, MAX_WATCHED_BYTES = 64 << 10 };

static watch *param_watch(request *r) {
    const watch_list *list = &r->inspector->watches;
    uint64_t id = param_count(r, "id", 0, UINT32_MAX);
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i]->id == id) {
            return list->items[i];
        }
    }
    return request_refuse(r, WEFT_NOT_FOUND, "no watch has the id %" PRIu64, id);
}

/* A component may be named with its module or without. */
static watch *find_watch(const watch_list *list, const value_place *at) {
    for (size_t i = 0; i < list->count; i++) {
        const value_place *other = &list->items[i]->at;
        if (other->start == at->start && weft_entity_equal(other->entity, at->entity) &&
            strcmp(other->rest, at->rest) == 0) {
            return list->items[i];
        }
    }
    return NULL;
}

json_t *answer_why_watch(request *r) {
    watch_list *list = &r->inspector->watches;
    value_place at = param_place(r);
    bool pause = param_bool(r, "pause");
    if (r->failed) {
        return NULL;
    }
    if (at.type->size > MAX_WATCHED_BYTES) {
        return request_fail(r, RPC_BAD_PARAM, "%.200s takes over %d KiB; watch a part of it", at.path,
                            MAX_WATCHED_BYTES >> 10);
    }
    watch *w = find_watch(list, &at);
    if (!w && list->count == MAX_WATCHES) {
        return request_refuse(r, WEFT_NO_MEMORY, "at most %d places can be watched at once", MAX_WATCHES);
    }
    w = w ? w : watches_add(list, at);
    if (!w) {
        return NULL;
    }
    w->pause = pause;
    if (!r->inspector->run.inside) {
        watches_sample(list, timeline_position(&r->inspector->timeline));
    }
    return json_pack("{so}", "id", count_json(w->id));
}

json_t *answer_why_unwatch(request *r) {
    const watch *w = param_watch(r);
    if (!w) {
        return NULL;
    }
    watches_remove(&r->inspector->watches, w);
    return json_object();
}

static json_t *watch_json(const watch *w) {
    return json_pack("{sososssb}", "id", count_json(w->id), "entity", entity_json(w->at.entity), "path", w->at.path,
                     "pause", w->pause);
}

json_t *answer_why_list(request *r) {
    json_t *watches = json_array();
    for (size_t i = 0; i < r->inspector->watches.count; i++) {
        json_push(&watches, watch_json(r->inspector->watches.items[i]));
    }
    return json_pack("{so}", "watches", watches);
}

static int compare_samples(const void *a, const void *b) {
    uint64_t left = ((const watch_sample *)a)->after;
    uint64_t right = ((const watch_sample *)b)->after;
    return (left > right) - (left < right);
}

static json_t *samples_json(request *r, const watch *w) {
    watch_sample *sorted = request_keep(r, malloc(sizeof w->samples));
    if (!sorted) {
        return NULL;
    }
    qsort(memcpy(sorted, w->samples, sizeof w->samples), MAX_SAMPLES, sizeof *sorted, compare_samples);
    json_t *samples = json_array();
    for (const watch_sample *sample = sorted; sample != sorted + MAX_SAMPLES; sample++) {
        if (sample->after != 0) {
            json_t *number = isfinite(sample->number) ? json_real(sample->number) : json_null();
            json_push(&samples, json_pack("[oo]", count_json(sample->after - 1), number));
        }
    }
    return samples;
}

/* A change since the last frame is recorded with the next, but until then it shows in the present. */
static json_t *changes_json(const watch *w, uint64_t last) {
    json_t *changes = json_array();
    for (size_t i = 0; i < json_array_size(w->changes); i++) {
        json_t *change = json_copy(json_array_get(w->changes, i));
        if ((uint64_t)json_integer_value(json_object_get(change, "position")) > last) {
            json_put(&change, "position", count_json(last));
        }
        json_push(&changes, change);
    }
    return changes;
}

json_t *answer_why_get(request *r) {
    const watch *w = param_watch(r);
    if (!w) {
        return NULL;
    }
    json_t *result = watch_json(w);
    json_put(&result, "value", w->value ? json_incref(w->value) : json_null());
    json_put(&result, "present", json_boolean(w->value));
    json_put(&result, "samples", samples_json(r, w));
    json_put(&result, "changes", changes_json(w, timeline_last(&r->inspector->timeline)));
    return result;
}

/* The changes after the traced frames go too, or they might crowd out those that are found. */
json_t *answer_why_trace(request *r) {
    weft_inspector *inspector = r->inspector;
    const timeline *t = &inspector->timeline;
    uint64_t frames = param_count(r, "frames", DEFAULT_TRACED_FRAMES, UINT32_MAX);
    if (r->failed || !t->replay) {
        return request_refuse(r, WEFT_NOT_FOUND, "there is no recording to trace");
    }
    uint64_t to = timeline_position(t);
    uint64_t first = weft_replay_get_range(t->replay).first;
    if (first < t->swapped && t->swapped <= to) { /* earlier frames would show changes that never happened */
        first = t->swapped;
    }
    uint64_t from = to - first > frames ? to - frames : first;
    inspector->run.paused = true;
    inspector->run.steps = 0;
    if (from != to) {
        watches_forget(&inspector->watches, from + 1, t->present ? UINT64_MAX : to);
        if (!request_check(r, inspector_seek(inspector, from))) {
            return NULL;
        }
        inspector->trace = (trace_progress){true, from, to};
    }
    return inspector_status(inspector);
}
