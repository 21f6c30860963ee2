#include "tracker.h"

static const weft_type members_type = {.kind = WEFT_KIND_LIST,
                                       .size = sizeof(growable),
                                       .align = _Alignof(growable),
                                       .owns = true,
                                       .element = &weft_entity_type};

tracker *tracker_create(realm *r, const weft_query_state *search, const weft_label *system) {
    cell description = {.kind = CELL_MEMBERS, .owner = system, .part = search->query->name, .type = &members_type};
    cell *members = realm_add_cell(r, description);
    tracker *t = members ? NEW(r->mem, tracker, 1) : NULL;
    if (t) {
        t->search = search;
        t->members = members;
    }
    return t;
}

void tracker_destroy(memory *mem, tracker *t) {
    if (t) {
        ARRAY_FREE(mem, &t->present);
        ARRAY_FREE(mem, &t->entered);
        ARRAY_FREE(mem, &t->left);
        ARRAY_FREE(mem, &t->generations);
        FREE(mem, tracker, t, 1);
    }
}

static bool reserve_tracking(memory *mem, tracker *t, size_t former) {
    size_t count = weft_query_count(t->search);
    size_t more = max_size(t->search->store->entities.directory.count, t->generations.count) - t->generations.count;
    if (!ARRAY_RESERVE(mem, &t->present, count) || !ARRAY_RESERVE(mem, &t->entered, count) ||
        !ARRAY_RESERVE(mem, &t->left, former) || !ARRAY_RESERVE(mem, &t->generations, more)) {
        return false;
    }
    memset(t->generations.items + t->generations.count, 0, more * sizeof(uint32_t));
    t->generations.count += more;
    return true;
}

void tracker_update(memory *mem, tracker *t) {
    growable list = growable_at(t->members->value);
    const weft_entity *former = (const weft_entity *)(const void *)list.items;
    t->present.count = t->entered.count = t->left.count = 0;
    if (!reserve_tracking(mem, t, list.count)) {
        return;
    }
    uint32_t *unmatched = t->generations.items;
    for (size_t i = 0; i < list.count; i++) {
        unmatched[former[i].index < t->generations.count ? former[i].index : 0] = former[i].generation;
    }
    size_t row = 0;
    for (weft_cursor cursor = weft_query_begin(t->search); weft_cursor_next(&cursor, &row);) {
        weft_entity entity = t->present.items[t->present.count++] = weft_bound_entities(cursor.bindings)[row];
        if (unmatched[entity.index] == entity.generation) {
            unmatched[entity.index] = 0;
        } else {
            t->entered.items[t->entered.count++] = entity;
        }
    }
    for (size_t i = 0; i < list.count; i++) {
        uint32_t *generation = &unmatched[former[i].index < t->generations.count ? former[i].index : 0];
        if (*generation != 0) {
            t->left.items[t->left.count++] = former[i];
        }
        *generation = 0;
    }
    if (t->entered.count + t->left.count != 0 &&
        weft_list_splice((weft_heap){mem}, &weft_entity_type, t->members->value, 0, list.count, t->present.items,
                         t->present.count) != WEFT_OK) {
        t->entered.count = t->left.count = 0;
    }
}
