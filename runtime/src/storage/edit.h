/* Adding, overwriting and removing components. Every edit reserves all that it needs before it changes anything.
 *
 * Components are first staged, one by one, and then applied to an entity in one move. Staging copies the value, so it
 * may lie anywhere, also in the entity itself. If staging fails, the edit that follows does. */
#ifndef WEFT_STORE_EDIT_H
#define WEFT_STORE_EDIT_H

#include "store.h"

/* A NULL value is the default. The later of two values for one component wins. */
INTERNAL void edit_stage(store *st, storage *s, const void *value);
INTERNAL void edit_stage_removal(store *st, storage *s);
INTERNAL void edit_unstage(store *st);

/* Adds what is staged, with all that it requires. What the entity has already is overwritten or kept. */
INTERNAL weft_status edit_add(store *st, weft_entity entity, bool overwrite);
INTERNAL weft_status edit_remove(store *st, weft_entity entity);

/* The same for one component, with a short cut for the plain ones. */
INTERNAL weft_status edit_add_one(store *st, storage *s, weft_entity entity, const void *value, bool overwrite);
INTERNAL weft_status edit_remove_one(store *st, storage *s, weft_entity entity);

/* Brings a promised entity to life in table `home`, with exactly what is staged. The room must have been reserved.
 * It tells nobody, and leaves the edit open. */
INTERNAL void edit_place(store *st, weft_entity entity, table *home);
/* Gives one notice about each component that the open edit adds or removes. */
INTERNAL void edit_announce(store *st, unsigned notice, weft_entity entity, weft_entity source);

/* Reserves in `to` the planes on which a row of `from` is set. */
INTERNAL bool edit_reserve_planes(store *st, const table *from, size_t row, table *to);
/* Overwrites a value in place, without comparing it. Fails only for memory. */
INTERNAL bool edit_overwrite(store *st, storage *s, spot at, const void *value);
/* Takes a living entity's row away, with all its values, and frees its slot. It tells nobody. */
INTERNAL void edit_erase(store *st, weft_entity entity);

INTERNAL weft_status edit_enable(store *st, storage *s, weft_entity entity, bool enabled);
INTERNAL weft_status edit_activate(store *st, weft_entity entity, bool active);
/* Gives one notice about each component of an entity. */
INTERNAL void edit_notify_all(store *st, unsigned notice, weft_entity entity);

#endif
