#include "tracker.h"

void tracker_free(memory *mem, tracker *t) {
    ARRAY_FREE(mem, &t->present);
    ARRAY_FREE(mem, &t->entered);
    ARRAY_FREE(mem, &t->left);
    ARRAY_FREE(mem, &t->generations);
}

static bool reserve_tracking(memory *mem, tracker *t, size_t former) {
    size_t count = weft_query_count(t->query);
    size_t more = max_size(t->query->store->entities.index.count, t->generations.count) - t->generations.count;
    if (!ARRAY_RESERVE(mem, &t->present, count) || !ARRAY_RESERVE(mem, &t->entered, count) ||
        !ARRAY_RESERVE(mem, &t->left, former) || !ARRAY_RESERVE(mem, &t->generations, more)) {
        return false;
    }
    memset(t->generations.items + t->generations.count, 0, more * sizeof(uint32_t));
    t->generations.count += more;
    return true;
}

/* A loaded list may name slots that do not exist. They share the unused entry 0. */
static uint32_t *generation_of(const tracker *t, weft_entity entity) {
    return &t->generations.items[entity.index < t->generations.count ? entity.index : 0];
}

/* The former members are noted by index. Each present one crosses itself off, and those that remain have left. */
void tracker_update(memory *mem, tracker *t) {
    growable list = growable_at(t->members);
    const weft_entity *former = (const weft_entity *)(const void *)list.items;
    t->present.count = t->entered.count = t->left.count = 0;
    if (!reserve_tracking(mem, t, list.count)) {
        return;
    }
    for (size_t i = 0; i < list.count; i++) {
        *generation_of(t, former[i]) = former[i].generation;
    }
    size_t row = 0;
    for (weft_cursor cursor = weft_query_begin(t->query); weft_cursor_next(&cursor, &row);) {
        weft_entity entity = t->present.items[t->present.count++] = weft_bound_entities(cursor.bindings)[row];
        if (*generation_of(t, entity) == entity.generation) {
            *generation_of(t, entity) = 0;
        } else {
            t->entered.items[t->entered.count++] = entity;
        }
    }
    for (size_t i = 0; i < list.count; i++) {
        if (*generation_of(t, former[i]) != 0) {
            t->left.items[t->left.count++] = former[i];
        }
        *generation_of(t, former[i]) = 0;
    }
    if (t->entered.count + t->left.count != 0 &&
        weft_list_splice((weft_heap){mem}, &weft_entity_type, t->members, 0, list.count, t->present.items,
                         t->present.count) != WEFT_OK) {
        t->entered.count = t->left.count = 0;
    }
}
