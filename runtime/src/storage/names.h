/* Names. A global name is unique in its world, and a local one among its entity's siblings. A sparse set holds them,
 * and the store's hash index, with linear probing, only mirrors it. The holder of a name remembers the last number that
 * was added to it for another entity, so the next free one is found at once. */
#ifndef WEFT_STORAGE_NAMES_H
#define WEFT_STORAGE_NAMES_H

#include "edit.h"

typedef struct name_entry {
    uint32_t hash;
    uint32_t index; /* of the entity; 0 in an empty entry */
} name_entry;

/* Subscribes to the store, to keep the index up to date. */
INTERNAL void names_listen(store *st);
INTERNAL void names_trim(store *st);
INTERNAL void names_free(store *st);

INTERNAL const char *names_get(const store *st, weft_entity entity);
INTERNAL weft_entity names_find(const store *st, const char *text);
INTERNAL weft_entity names_find_path(const store *st, weft_entity start, const char *path);
/* The entity that has this very name, global or else local under `parent`; or null. */
INTERNAL weft_entity names_find_holder(const store *st, const entity_name *name, weft_entity parent);

INTERNAL weft_status names_set(store *st, weft_entity entity, const char *text, bool local);
/* As hierarchy_set_parent. A local name that is taken among the new siblings gains a number. */
INTERNAL weft_status names_set_parent(store *st, weft_entity child, weft_entity parent);

/* For the name of a clone that is not spawned yet. The first gets room for a number, and the second, which cannot fail,
 * uses it if the name is taken. */
INTERNAL bool name_make_room(store *st, entity_name *name);
INTERNAL void name_take_room(store *st, entity_name *name, weft_entity parent);

/* For copying a store. The first says whether the names can stay as they are. If not, the second makes room in the
 * index for `count` names in all, and the third fills it once the sparse set has been copied. */
INTERNAL bool names_are_same(const store *a, const store *b);
INTERNAL bool names_reserve(store *st, size_t count);
INTERNAL void names_copy_index(store *to, const store *from);

#endif
