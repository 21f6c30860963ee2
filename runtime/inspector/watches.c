#include "watches.h"

#include <math.h>

static void free_watch(watch *w) {
    free((char *)w->at.path);
    free(w->now);
    free(w->before);
    json_decref(w->value);
    json_decref(w->changes);
    free(w);
}

/* The game may be about to read the world's message, which a failed read replaces. */
static bool read_watched(const weft_world *world, watch *w) {
    if (w->at.component && !weft_component_has(world, w->at.component, w->at.entity)) {
        return false;
    }
    char message[INSPECTOR_MESSAGE_SIZE];
    memcpy(message, weft_world_error(world), strlen(weft_world_error(world)) + 1);
    if (weft_path_get(world, w->at.entity, w->at.path, w->at.type, w->now) == WEFT_OK) {
        return true;
    }
    weft_world_fail(world, WEFT_OK, "%s", message);
    return false;
}

static uint64_t position_of_change(const json_t *change) {
    return (uint64_t)json_integer_value(json_object_get(change, "position"));
}

static void note_change(const weft_world *world, watch *w, const change_cause *cause, json_t *value) {
    bool of_system = strcmp(cause->by, "system") == 0 || strcmp(cause->by, "command") == 0;
    json_t *name = of_system ? system_name_json(world, cause->name) : text_json(cause->name);
    json_t *change = json_pack("{sososssososO*sO*}", "position", count_json(cause->position), "frame",
                               count_json(weft_world_time(world).frame), "by", cause->by, "name", name, "schedule",
                               current_schedule_json(world), "from", w->value, "to", value);
    size_t index = json_array_size(w->changes);
    while (index != 0 && position_of_change(json_array_get(w->changes, index - 1)) > cause->position) {
        index--;
    }
    json_array_insert_new(w->changes, index, change);
    if (json_array_size(w->changes) > MAX_CHANGES) {
        /* A change in the past that has just been found is the one that the user is looking for. */
        json_array_remove(w->changes, index < MAX_CHANGES / 2 ? MAX_CHANGES : 0);
    }
}

/* Equal bytes settle it, unless they only point to what may have changed. */
static bool compare_watch(const weft_world *world, watch *w, const change_cause *cause) {
    const weft_type *type = w->at.type;
    bool present = read_watched(world, w);
    if (present ? w->value && !type->owns && memcmp(w->now, w->before, type->size) == 0 : !w->value) {
        return false;
    }
    memcpy(w->before, w->now, type->size);
    json_t *value = NULL;
    if (present) {
        value = value_is_too_large(type, w->now) ? json_pack("{sb}", "too_large", true) : value_json(type, w->now);
    }
    bool changed = cause && !json_equal(value, w->value);
    if (changed) {
        note_change(world, w, cause, value);
    }
    json_decref(w->value);
    w->value = value;
    return changed;
}

watch *watches_add(watch_list *list, value_place at) {
    watch *w = calloc(1, sizeof *w);
    if (!w) {
        return NULL;
    }
    w->at = at;
    w->at.path = strdup(at.path);
    w->now = value_room(at.type);
    w->before = value_room(at.type);
    w->changes = json_array();
    if (!w->at.path || !w->now || !w->before || !w->changes) {
        free_watch(w);
        return NULL;
    }
    w->at.rest = w->at.path + (at.rest - at.path);
    w->id = ++list->last_id;
    list->items[list->count++] = w;
    compare_watch(list->world, w, NULL);
    return w;
}

void watches_remove(watch_list *list, const watch *w) {
    size_t index = 0;
    while (list->items[index] != w) {
        index++;
    }
    free_watch(list->items[index]);
    list->count--;
    memmove(&list->items[index], &list->items[index + 1], (list->count - index) * sizeof *list->items);
}

uint64_t watches_compare(watch_list *list, const change_cause *cause) {
    uint64_t pausing = 0;
    for (size_t i = 0; i < list->count; i++) {
        watch *w = list->items[i];
        if (compare_watch(list->world, w, cause) && w->pause && pausing == 0) {
            pausing = w->id;
        }
    }
    return pausing;
}

void watches_sample(watch_list *list, uint64_t position) {
    for (size_t i = 0; i < list->count; i++) {
        watch *w = list->items[i];
        double number =
            w->value && type_is_plottable(w->at.type) ? value_as_double(w->at.type, w->before) : (double)NAN;
        w->samples[position % MAX_SAMPLES] = (watch_sample){position + 1, number};
    }
}

void watches_forget(watch_list *list, uint64_t first, uint64_t last) {
    for (size_t i = 0; i < list->count && first <= last; i++) {
        watch *w = list->items[i];
        for (size_t c = json_array_size(w->changes); c-- != 0;) {
            uint64_t position = position_of_change(json_array_get(w->changes, c));
            if (position >= first && position <= last) {
                json_array_remove(w->changes, c);
            }
        }
        for (uint64_t n = 0; n < MAX_SAMPLES && n <= last - first; n++) {
            watch_sample *sample = &w->samples[(first + n) % MAX_SAMPLES];
            sample->after = sample->after > first && sample->after - 1 <= last ? 0 : sample->after;
        }
    }
}

void watches_clear(watch_list *list) {
    while (list->count != 0) {
        watches_remove(list, list->items[0]);
    }
}
