/* Unique names. The sparse Name component holds them, and the store's hash index only mirrors it. The holder of a name
 * remembers the last number given to a namesake, so the next one is found at once. */
#ifndef WEFT_STORE_NAMES_H
#define WEFT_STORE_NAMES_H

#include "store.h"

INTERNAL const char *names_get(const store *st, weft_entity entity);
INTERNAL weft_entity names_find(const store *st, const char *text);
INTERNAL weft_status names_set(store *st, weft_entity entity, const char *text);

/* Stages the Name component with `text`, or a numbered form of it, for an edit of `entity`.
 * Once the edit is made, names_enter adds it to the index. */
INTERNAL void names_stage(store *st, weft_entity entity, const char *text);
INTERNAL void names_enter(store *st, weft_entity entity);
/* Takes an entity's name, if it has one, out of the index. */
INTERNAL void names_leave(store *st, weft_entity entity);

/* Room in the index for `count` names in all. */
INTERNAL bool names_reserve(store *st, size_t count);
/* Fills the index from the Name components, for which it must have room. False if two are equal. */
INTERNAL bool names_rebuild(store *st);
INTERNAL void names_trim(store *st);

#endif
