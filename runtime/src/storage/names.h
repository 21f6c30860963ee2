/* Unique names. A sparse set holds them, and the store's hash index, with linear probing, only mirrors it. The holder
 * of a name remembers the last number that was added to it for another entity, so the next free one is found at once.
 */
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
INTERNAL weft_status names_set(store *st, weft_entity entity, const char *text);

/* A name that is free for one entity to take. */
typedef struct free_name {
    entity_name value;
    char *numbered; /* holds the text, if that had to gain a number */
    size_t size;
} free_name;

/* Finds `text`, or else a numbered form of it. `entity` is null for one that is yet to be made. Once the name has been
 * given to an entity or not, names_release must follow, with that entity or null. */
INTERNAL bool names_choose(store *st, weft_entity entity, const char *text, free_name *chosen);
INTERNAL void names_release(store *st, free_name *chosen, weft_entity named);

/* For copying a store. The first says whether the names can stay as they are. If not, the second makes room in the
 * index for `count` names in all, and the third fills it once the sparse set has been copied. */
INTERNAL bool names_are_same(const store *a, const store *b);
INTERNAL bool names_reserve(store *st, size_t count);
INTERNAL void names_copy_index(store *to, const store *from);

#endif
