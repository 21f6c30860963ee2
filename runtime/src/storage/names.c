#include "names.h"

#include "hierarchy.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define LONGEST_NUMBER " (4294967295)"
enum { NUMBER_ROOM = sizeof LONGEST_NUMBER };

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

/* What the index is searched by. The scope of a global name is 0, and that of a local one is 1 + its parent's index. */
typedef struct name_key {
    uint32_t scope;
    const char *text;
    size_t length;
} name_key;

static name_key key_of_name(const entity_name *name, weft_entity parent) {
    return (name_key){(name->last_number & NAME_IS_LOCAL) != 0 ? 1 + parent.index : 0, name->text.text,
                      name->text.length};
}

static weft_entity entity_at(const store *st, uint32_t index) {
    return (weft_entity){index, st->entities.index.slots[index].generation};
}

static name_key key_of_holder(const store *st, uint32_t index) {
    const entity_name *name = name_at(st, index);
    bool local = (name->last_number & NAME_IS_LOCAL) != 0;
    return key_of_name(name, local ? hierarchy_of(st, entity_at(st, index)).parent : weft_entity_null());
}

/* FNV-1a, with a last multiplication that spreads it into the low bits. */
static uint32_t hash_name(name_key key) {
    uint64_t hash = 0xCBF29CE484222325U + ((uint64_t)key.scope << 8);
    for (size_t i = 0; i < key.length; i++) {
        hash = (hash ^ (unsigned char)key.text[i]) * 0x100000001B3U;
    }
    return (uint32_t)((hash * 0x9E3779B97F4A7C15U) >> 32);
}

/* The entry that holds a name, or the empty one where it belongs. The index is at most half full, so there is one. */
static name_entry *probe_name(const store *st, name_key key) {
    ASSERT(st->name_capacity != 0);
    uint32_t hash = hash_name(key);
    for (size_t at = hash;; at++) {
        name_entry *entry = &st->names[at & (st->name_capacity - 1)];
        if (entry->index == 0) {
            return entry;
        }
        if (entry->hash == hash) {
            name_key held = key_of_holder(st, entry->index);
            if (held.scope == key.scope && held.length == key.length && memcmp(held.text, key.text, key.length) == 0) {
                return entry;
            }
        }
    }
}

/* The index of the entity that has a name, or 0. */
static uint32_t holder_of(const store *st, name_key key) {
    return st->name_capacity != 0 ? probe_name(st, key)->index : 0;
}

static name_entry *entry_of(const store *st, weft_entity entity) {
    return probe_name(st, key_of_holder(st, entity.index));
}

static void index_name(store *st, weft_entity entity) {
    name_key key = key_of_holder(st, entity.index);
    name_entry *entry = probe_name(st, key);
    ASSERT(entry->index == 0);
    *entry = (name_entry){hash_name(key), entity.index};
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
    listeners_add(&st->listeners, (listener){reserve_for_names, follow_names, st, .ignores_values = true});
}

const char *names_get(const store *st, weft_entity entity) {
    return store_has(st, &st->components[NAME_ID], entity) ? name_at(st, entity.index)->text.text : NULL;
}

weft_entity names_find(const store *st, const char *text) {
    return entity_at(st, text ? holder_of(st, (name_key){0, text, strlen(text)}) : 0);
}

weft_entity names_find_holder(const store *st, const entity_name *name, weft_entity parent) {
    return entity_at(st, holder_of(st, key_of_name(name, parent)));
}

/* The index of the entity that a name means in its scope, or 0. Among siblings, a global name counts as well. */
static uint32_t find_in_scope(const store *st, name_key key) {
    uint32_t holder = holder_of(st, key);
    if (holder != 0 || key.scope == 0) {
        return holder;
    }
    holder = holder_of(st, (name_key){0, key.text, key.length});
    return 1 + hierarchy_of(st, entity_at(st, holder)).parent.index == key.scope ? holder : 0;
}

weft_entity names_find_path(const store *st, weft_entity start, const char *path) {
    if (!path || (!weft_entity_is_null(start) && !store_alive(st, start))) {
        return weft_entity_null();
    }
    for (uint32_t at = start.index;; path++) {
        name_key key = {1 + at, path, strcspn(path, "/")};
        uint32_t found = find_in_scope(st, key);
        at = found == 0 && at == 0 ? holder_of(st, (name_key){0, key.text, key.length}) : found;
        path += key.length;
        if (at == 0 || *path == 0) {
            return entity_at(st, at);
        }
    }
}

/* ---- Numbering ---- */

/* The number of a name such as "Enemy (2)", which it cuts off the key. Otherwise 0. The text must end with a zero. */
static uint32_t split_number(name_key *key) {
    const char *open = strrchr(key->text, '(');
    if (!open || open - key->text < 2 || open[-1] != ' ' || open[1] < '1' || open[1] > '9') {
        return 0;
    }
    char *end = NULL;
    unsigned long long number = strtoull(open + 1, &end, 10);
    if (strcmp(end, ")") != 0 || number >= MAX_ENTITIES) {
        return 0;
    }
    key->length = (size_t)(open - 1 - key->text);
    return (uint32_t)number;
}

/* If a name is "text (number)", the holder of "text" remembers the number. */
static void remember_number(store *st, name_key key) {
    uint32_t number = split_number(&key);
    uint32_t holder = number != 0 ? holder_of(st, key) : 0;
    if (holder != 0 && number > (name_at(st, holder)->last_number & ~NAME_IS_LOCAL)) {
        name_at(st, holder)->last_number = number | (key.scope != 0 ? NAME_IS_LOCAL : 0);
        note_edit_of_names(st);
    }
}

static bool is_taken(const store *st, weft_entity asker, name_key key) {
    uint32_t holder = find_in_scope(st, key);
    return holder != 0 && holder != asker.index;
}

/* Writes a number after the plain name, and says whether another entity has the result. */
static bool number_is_taken(const store *st, weft_entity asker, name_key plain, uint32_t number) {
    plain.length += (size_t)snprintf((char *)plain.text + plain.length, NUMBER_ROOM, " (%" PRIu32 ")", number);
    return is_taken(st, asker, plain);
}

/* Gives a free number to a name whose text has NUMBER_ROOM to spare. One that has a number already gets another in its
 * place, so that names stay short in a line of clones.
 *
 * The number after the last is free, unless numbered names are older than the plain name's holder. Then the search
 * doubles its step until it finds a free number, and bisects back to one that follows a taken one. */
static void number_name(const store *st, weft_entity asker, entity_name *name, weft_entity parent) {
    name_key plain = key_of_name(name, parent);
    uint32_t taken = split_number(&plain);
    uint32_t holder = holder_of(st, plain);
    taken = (uint32_t)max_size(taken, holder != 0 ? name_at(st, holder)->last_number & ~NAME_IS_LOCAL : 0);
    uint32_t step = 1;
    while (number_is_taken(st, asker, plain, taken + step)) {
        taken += step;
        step = step < UINT32_MAX / 2 ? step * 2 : 1;
    }
    for (step /= 2; step != 0; step /= 2) {
        if (number_is_taken(st, asker, plain, taken + step)) {
            taken += step;
        }
    }
    number_is_taken(st, asker, plain, taken + 1);
    name->text.length = (uint32_t)strlen(plain.text);
}

/* ---- Naming ---- */

bool name_make_room(store *st, entity_name *name) {
    name->last_number &= NAME_IS_LOCAL;
    return weft_string_append((weft_heap){st->mem}, &name->text, LONGEST_NUMBER) == WEFT_OK;
}

void name_take_room(store *st, entity_name *name, weft_entity parent) {
    name->text.length -= NUMBER_ROOM - 1;
    ((char *)name->text.text)[name->text.length] = 0;
    if (is_taken(st, weft_entity_null(), key_of_name(name, parent))) {
        number_name(st, weft_entity_null(), name, parent);
        remember_number(st, key_of_name(name, parent));
    }
}

/* Moves an entity under `parent`, where it may be already, and gives it a name or else a numbered form of that. Nothing
 * changes unless both can be done. The listener would hear of an overwrite only once the old name has gone, so a name
 * that is replaced is taken out of the index here. */
static weft_status place_and_name(store *st, weft_entity entity, weft_entity parent, entity_name name) {
    component_store *c = &st->components[NAME_ID];
    size_t size = is_taken(st, entity, key_of_name(&name, parent)) ? name.text.length + NUMBER_ROOM : 0;
    char *numbered = memory_alloc(st->mem, size, 1);
    if (!numbered) {
        return WEFT_NO_MEMORY;
    }
    if (size != 0) {
        name.text = weft_string_of(memcpy(numbered, name.text.text, (size_t)name.text.length + 1));
        number_name(st, entity, &name, parent);
    }
    weft_status status = WEFT_NO_MEMORY;
    if (!store_has(st, c, entity)) {
        status = edit_add_one(st, c, entity, &name, false);
    } else if (component_stage(st->mem, c, store_ref(st, c, entity), &name, 1)) {
        name_entry *old = entry_of(st, entity);
        status = hierarchy_set_parent(st, entity, parent);
        if (status == WEFT_OK) {
            unindex_name(st, old);
            component_overwrite(st->mem, c, store_ref(st, c, entity), 1);
            index_name(st, entity);
        } else {
            component_unstage(st->mem, c, 1);
        }
    }
    if (status == WEFT_OK) {
        remember_number(st, key_of_holder(st, entity.index));
    }
    memory_free(st->mem, numbered, size, 1);
    return status;
}

static bool has_local_name(const store *st, weft_entity entity) {
    return names_get(st, entity) && (name_at(st, entity.index)->last_number & NAME_IS_LOCAL) != 0;
}

weft_status names_set(store *st, weft_entity entity, const char *text, bool local) {
    if (!text || text[0] == 0 || !store_alive(st, entity)) {
        return edit_remove_one(st, &st->components[NAME_ID], entity);
    }
    const char *old = names_get(st, entity);
    if (old && strcmp(old, text) == 0 && has_local_name(st, entity) == local) {
        return WEFT_OK;
    }
    entity_name name = {weft_string_of(text), local ? NAME_IS_LOCAL : 0};
    return place_and_name(st, entity, hierarchy_of(st, entity).parent, name);
}

weft_status names_set_parent(store *st, weft_entity child, weft_entity parent) {
    if (!has_local_name(st, child) || weft_entity_equal(hierarchy_of(st, child).parent, parent)) {
        return hierarchy_set_parent(st, child, parent);
    }
    return place_and_name(st, child, parent, (entity_name){weft_string_of(names_get(st, child)), NAME_IS_LOCAL});
}
