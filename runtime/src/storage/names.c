#include "names.h"

#include "edit.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { NUMBER_ROOM = sizeof " (4294967295)" };

static entity_name *name_at(const store *st, uint32_t index) {
    const weft_sparse *sparse = &st->name->sparse;
    return (entity_name *)sparse->columns[0] + sparse->rows[index] - 1;
}

static uint32_t hash_name(const char *text, size_t length) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (unsigned char)text[i]) * 0x100000001B3U;
    }
    return (uint32_t)((hash * 0x9E3779B97F4A7C15U) >> 32);
}

/* The entry that holds a name, or the empty one where it belongs. */
static name_entry *probe_name(const store *st, const char *text, size_t length) {
    uint32_t hash = hash_name(text, length);
    for (size_t at = hash;; at++) {
        name_entry *entry = &st->names[at & (st->name_capacity - 1)];
        if (entry->index == 0) {
            return entry;
        }
        const weft_string *held = entry->hash == hash ? &name_at(st, entry->index)->text : NULL;
        if (held && held->length == length && memcmp(held->text, text, length) == 0) {
            return entry;
        }
    }
}

const char *names_get(const store *st, weft_entity entity) {
    return store_has(st, st->name, entity) ? name_at(st, entity.index)->text.text : NULL;
}

weft_entity names_find(const store *st, const char *text) {
    uint32_t index = text && st->name_capacity != 0 ? probe_name(st, text, strlen(text))->index : 0;
    return (weft_entity){index, st->entities.directory.slots[index].generation};
}

static bool index_name(store *st, uint32_t index) {
    const weft_string *text = &name_at(st, index)->text;
    name_entry *entry = probe_name(st, text->text, text->length);
    bool unique = entry->index == 0;
    *entry = (name_entry){hash_name(text->text, text->length), index};
    return unique;
}

bool names_rebuild(store *st) {
    if (st->name_capacity != 0) {
        memset(st->names, 0, st->name_capacity * sizeof(name_entry));
    }
    bool unique = true;
    for (size_t row = 0; row < st->name->dense->count; row++) {
        unique = index_name(st, table_entities(st->name->dense)[row].index) && unique;
    }
    return unique;
}

static size_t index_size_for(size_t count) {
    size_t capacity = count != 0 ? 16 : 0;
    while (capacity / 2 < count) {
        capacity *= 2;
    }
    return capacity;
}

static bool resize_name_index(store *st, size_t capacity) {
    name_entry *names = NEW(st->mem, name_entry, capacity);
    if (!names) {
        return false;
    }
    FREE(st->mem, name_entry, st->names, st->name_capacity);
    st->names = names;
    st->name_capacity = capacity;
    names_rebuild(st);
    return true;
}

bool names_reserve(store *st, size_t count) {
    return count <= st->name_capacity / 2 || resize_name_index(st, index_size_for(count));
}

void names_trim(store *st) {
    size_t capacity = index_size_for(st->name->carriers);
    if (capacity < st->name_capacity) {
        resize_name_index(st, capacity);
    }
}

/* Entries behind the gap move up where they may, so that no probe ends early. */
static void unindex_name(store *st, name_entry *entry) {
    size_t mask = st->name_capacity - 1;
    size_t gap = (size_t)(entry - st->names);
    for (size_t at = (gap + 1) & mask; st->names[at].index != 0; at = (at + 1) & mask) {
        if (((at - st->names[at].hash) & mask) >= ((at - gap) & mask)) {
            st->names[gap] = st->names[at];
            gap = at;
        }
    }
    st->names[gap] = (name_entry){0};
}

void names_leave(store *st, weft_entity entity) {
    if (st->name->carriers != 0 && store_has(st, st->name, entity)) {
        const weft_string *text = &name_at(st, entity.index)->text;
        unindex_name(st, probe_name(st, text->text, text->length));
    }
}

/* Spells "text (number)" in `buffer`, which starts with the text, and says whether another entity has that name. */
static bool number_is_taken(const store *st, weft_entity entity, char *buffer, size_t length, uint32_t number) {
    size_t added = (size_t)snprintf(buffer + length, NUMBER_ROOM, " (%" PRIu32 ")", number);
    uint32_t holder = probe_name(st, buffer, length + added)->index;
    return holder != 0 && holder != entity.index;
}

/* The first try succeeds unless numbered names are older than their holder. Then it gallops past them. */
static void spell_free_number(const store *st, weft_entity entity, char *buffer, size_t length, uint32_t taken) {
    uint32_t gap = 1;
    while (number_is_taken(st, entity, buffer, length, taken + gap)) {
        taken += gap;
        gap = gap < UINT32_MAX / 2 ? gap * 2 : 1;
    }
    while (gap > 1) {
        uint32_t half = gap / 2;
        taken += number_is_taken(st, entity, buffer, length, taken + half) ? half : 0;
        gap = half;
    }
    number_is_taken(st, entity, buffer, length, taken + 1);
}

void names_stage(store *st, weft_entity entity, const char *text) {
    size_t length = strlen(text);
    if (!names_reserve(st, st->name->carriers + 1)) {
        st->stage_failed = true;
        return;
    }
    uint32_t holder = probe_name(st, text, length)->index;
    char *numbered = holder != 0 ? memory_alloc(st->mem, length + NUMBER_ROOM, 1) : NULL;
    if (numbered) {
        memcpy(numbered, text, length + 1);
        spell_free_number(st, entity, numbered, length, name_at(st, holder)->last_number);
    }
    st->stage_failed = st->stage_failed || (holder != 0 && !numbered);
    edit_stage(st, st->name, &(entity_name){.text = weft_string_of(numbered ? numbered : text)});
    memory_free(st->mem, numbered, length + NUMBER_ROOM, 1);
}

void names_enter(store *st, weft_entity entity) {
    index_name(st, entity.index);
    const weft_string *name = &name_at(st, entity.index)->text;
    const char *open = strrchr(name->text, '(');
    if (open && open > name->text && open[-1] == ' ' && name->text[name->length - 1] == ')') {
        uint32_t holder = probe_name(st, name->text, (size_t)(open - 1 - name->text))->index;
        unsigned long long number = strtoull(open + 1, NULL, 10);
        if (holder != 0 && number < MAX_ENTITIES && number > name_at(st, holder)->last_number) {
            name_at(st, holder)->last_number = (uint32_t)number;
        }
    }
}

weft_status names_set(store *st, weft_entity entity, const char *text) {
    if (!store_slot(st, entity)) {
        return WEFT_STALE_ENTITY;
    }
    const char *old = names_get(st, entity);
    if (!text || text[0] == 0) {
        names_leave(st, entity);
        return edit_remove_one(st, st->name, entity);
    }
    if (old && strcmp(old, text) == 0) {
        return WEFT_OK;
    }
    names_stage(st, entity, text);
    if (!st->stage_failed) {
        names_leave(st, entity); /* if it had a name, overwriting it cannot fail */
    }
    weft_status status = edit_add(st, entity, true);
    if (status == WEFT_OK) {
        names_enter(st, entity);
    }
    return status;
}
