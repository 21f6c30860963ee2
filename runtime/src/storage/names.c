#include "names.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { NUMBER_ROOM = sizeof " (4294967295)" };

static entity_name *name_at(const store *st, uint32_t index) {
    const weft_sparse *sparse = &st->components[NAME_ID].sparse;
    ASSERT(index < sparse->extent && sparse->rows[index] != 0);
    return (entity_name *)sparse->columns[0] + sparse->rows[index] - 1;
}

static void note_edit_of_names(store *st) {
    st->last_own_names.edit++;
    st->names_version = st->last_own_names;
}

bool names_are_same(const store *a, const store *b) {
    return a->layout == b->layout && a->names_version.store == b->names_version.store &&
           a->names_version.edit == b->names_version.edit;
}

/* ---- The index ---- */

/* FNV-1a, with a last multiplication that spreads it into the low bits. */
static uint32_t hash_name(const char *text, size_t length) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (unsigned char)text[i]) * 0x100000001B3U;
    }
    return (uint32_t)((hash * 0x9E3779B97F4A7C15U) >> 32);
}

/* The entry that holds a name, or the empty one where it belongs. The index is at most half full, so there is one. */
static name_entry *probe_name(const store *st, const char *text, size_t length) {
    ASSERT(st->name_capacity != 0);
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

static name_entry *entry_of(const store *st, weft_entity entity) {
    const weft_string *text = &name_at(st, entity.index)->text;
    return probe_name(st, text->text, text->length);
}

static void index_name(store *st, weft_entity entity) {
    const weft_string *text = &name_at(st, entity.index)->text;
    name_entry *entry = entry_of(st, entity);
    ASSERT(entry->index == 0);
    *entry = (name_entry){hash_name(text->text, text->length), entity.index};
    note_edit_of_names(st);
}

/* Entries behind the gap move up where they may, so that no probe ends early. */
static void unindex_name(store *st, name_entry *entry) {
    ASSERT(entry->index != 0);
    size_t mask = st->name_capacity - 1;
    size_t gap = (size_t)(entry - st->names);
    for (size_t at = (gap + 1) & mask; st->names[at].index != 0; at = (at + 1) & mask) {
        if (((at - st->names[at].hash) & mask) >= ((at - gap) & mask)) {
            st->names[gap] = st->names[at];
            gap = at;
        }
    }
    st->names[gap] = (name_entry){0};
    note_edit_of_names(st);
}

/* Puts a store's entries into an empty index that has room for them. */
static void index_entries(name_entry *names, size_t capacity, const store *from) {
    for (size_t i = 0; i < from->name_capacity; i++) {
        if (from->names[i].index != 0) {
            size_t at = from->names[i].hash & (capacity - 1);
            while (names[at].index != 0) {
                at = (at + 1) & (capacity - 1);
            }
            names[at] = from->names[i];
        }
    }
}

void names_copy_index(store *to, const store *from) {
    if (to->name_capacity != 0 && to->name_capacity == from->name_capacity) {
        memcpy(to->names, from->names, to->name_capacity * sizeof(name_entry));
    } else if (to->name_capacity != 0) {
        memset(to->names, 0, to->name_capacity * sizeof(name_entry));
        index_entries(to->names, to->name_capacity, from);
    }
    to->names_version = from->names_version;
    if (to->layout != from->layout) {
        note_edit_of_names(to); /* the numbers of another plan mean nothing here */
    }
}

static bool resize_name_index(store *st, size_t count) {
    size_t capacity = count != 0 ? 16 : 0;
    while (capacity / 2 < count) {
        capacity *= 2;
    }
    if (capacity == st->name_capacity) {
        return true;
    }
    name_entry *names = NEW(st->mem, name_entry, capacity);
    if (!names) {
        return false;
    }
    index_entries(names, capacity, st);
    names_free(st);
    st->names = names;
    st->name_capacity = capacity;
    return true;
}

bool names_reserve(store *st, size_t count) {
    return count <= st->name_capacity / 2 || resize_name_index(st, count);
}

void names_trim(store *st) {
    resize_name_index(st, st->components[NAME_ID].count);
}

void names_free(store *st) {
    FREE(st->mem, name_entry, st->names, st->name_capacity);
}

static bool reserve_for_names(void *user, const change *coming) {
    store *st = user;
    const component_store *name = &st->components[NAME_ID];
    return !change_is(coming, CHANGES_THAT_GIVE) || !change_concerns(coming, name) ||
           names_reserve(st, name->count + coming->count);
}

static void follow_names(void *user, const change *made) {
    store *st = user;
    for (size_t i = 0; i < made->count && change_concerns(made, &st->components[NAME_ID]); i++) {
        if (change_is(made, CHANGES_THAT_GIVE)) {
            index_name(st, made->entities[i]);
        } else if (change_is(made, CHANGES_THAT_TAKE)) {
            unindex_name(st, entry_of(st, made->entities[i]));
        }
    }
}

void names_listen(store *st) {
    st->components[NAME_ID].observed |= CHANGES_THAT_GIVE | CHANGES_THAT_TAKE;
    listeners_add(&st->listeners, (listener){reserve_for_names, follow_names, st});
}

const char *names_get(const store *st, weft_entity entity) {
    return store_has(st, &st->components[NAME_ID], entity) ? name_at(st, entity.index)->text.text : NULL;
}

weft_entity names_find(const store *st, const char *text) {
    uint32_t index = text && st->name_capacity != 0 ? probe_name(st, text, strlen(text))->index : 0;
    return (weft_entity){index, st->entities.index.slots[index].generation};
}

/* ---- Numbering ---- */

/* Spells "text (number)" in `buffer`, which starts with the text, and says whether another entity has that name. */
static bool number_is_taken(const store *st, weft_entity entity, char *buffer, size_t length, uint32_t number) {
    size_t added = (size_t)snprintf(buffer + length, NUMBER_ROOM, " (%" PRIu32 ")", number);
    uint32_t holder = probe_name(st, buffer, length + added)->index;
    return holder != 0 && holder != entity.index;
}

/* The number after `taken` is free, unless numbered names are older than the plain name's holder. Then the search
 * doubles its step until it finds a free number, and bisects back to one that follows a taken one. */
static void spell_free_number(const store *st, weft_entity entity, char *buffer, size_t length, uint32_t taken) {
    uint32_t step = 1;
    while (number_is_taken(st, entity, buffer, length, taken + step)) {
        taken += step;
        step = step < UINT32_MAX / 2 ? step * 2 : 1;
    }
    for (step /= 2; step != 0; step /= 2) {
        if (number_is_taken(st, entity, buffer, length, taken + step)) {
            taken += step;
        }
    }
    number_is_taken(st, entity, buffer, length, taken + 1);
}

/* The number of a name such as "Enemy (2)", and in `*length` that of the plain name before it. Otherwise 0. */
static uint32_t split_number(const char *text, size_t *length) {
    const char *open = strrchr(text, '(');
    if (!open || open - text < 2 || open[-1] != ' ' || open[1] < '1' || open[1] > '9') {
        return 0;
    }
    char *end = NULL;
    unsigned long long number = strtoull(open + 1, &end, 10);
    if (strcmp(end, ")") != 0 || number >= MAX_ENTITIES) {
        return 0;
    }
    *length = (size_t)(open - 1 - text);
    return (uint32_t)number;
}

/* A name that has a number already gets another in its place, so that names stay short in a line of clones. */
bool names_choose(store *st, weft_entity entity, const char *text, free_name *chosen) {
    *chosen = (free_name){.value.text = weft_string_of(text)};
    if (weft_entity_is_null(names_find(st, text))) {
        return true;
    }
    size_t length = strlen(text);
    uint32_t taken = split_number(text, &length);
    uint32_t holder = probe_name(st, text, length)->index;
    if (holder != 0 && name_at(st, holder)->last_number > taken) {
        taken = name_at(st, holder)->last_number;
    }
    chosen->size = length + NUMBER_ROOM;
    chosen->numbered = memory_alloc(st->mem, chosen->size, 1);
    if (!chosen->numbered) {
        return false;
    }
    memcpy(chosen->numbered, text, length);
    spell_free_number(st, entity, chosen->numbered, length, taken);
    chosen->value.text = weft_string_of(chosen->numbered);
    return true;
}

/* If a name is "text (number)", the holder of "text" remembers the number. */
static void remember_number(store *st, weft_string name) {
    size_t length = 0;
    uint32_t number = split_number(name.text, &length);
    uint32_t holder = number != 0 ? probe_name(st, name.text, length)->index : 0;
    if (holder != 0 && number > name_at(st, holder)->last_number) {
        name_at(st, holder)->last_number = number;
        note_edit_of_names(st);
    }
}

void names_release(store *st, free_name *chosen, weft_entity named) {
    if (names_get(st, named)) {
        remember_number(st, name_at(st, named.index)->text);
    }
    memory_free(st->mem, chosen->numbered, chosen->size, 1);
}

weft_status names_set(store *st, weft_entity entity, const char *text) {
    if (!text || text[0] == 0 || !store_alive(st, entity)) {
        return edit_remove_one(st, &st->components[NAME_ID], entity);
    }
    const char *old = names_get(st, entity);
    if (old && strcmp(old, text) == 0) {
        return WEFT_OK;
    }
    free_name chosen;
    if (!names_choose(st, entity, text, &chosen)) {
        return WEFT_NO_MEMORY;
    }
    /* The listener hears of an overwrite only once the old name has gone, so a rename mends the index here. */
    name_entry *old_entry = old ? entry_of(st, entity) : NULL;
    weft_status status = edit_add_one(st, &st->components[NAME_ID], entity, &chosen.value, true);
    if (status == WEFT_OK && old_entry) {
        unindex_name(st, old_entry);
        index_name(st, entity);
    }
    names_release(st, &chosen, status == WEFT_OK ? entity : weft_entity_null());
    return status;
}
