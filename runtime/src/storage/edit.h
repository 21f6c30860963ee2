/* The one path by which entities are made, changed and destroyed, for the host, commands, scenes and loads alike.
 *
 * An edit works on a run of entities; one entity is a run of one. It first reserves all the memory that it needs and
 * copies the new values into rows that are not in use yet. Only then does it change anything, so an edit that fails
 * leaves the store as it was. It tells the listeners of what it changes. */
#ifndef WEFT_STORAGE_EDIT_H
#define WEFT_STORAGE_EDIT_H

#include "bundle.h"
#include "rows.h"

/* Makes entities with exactly the bundle's components. The run holds reserved handles, which a failure leaves unused.
 * If its `entities` is NULL, then all `count` entities are made, with new handles, which go to `out` unless that is
 * NULL too. */
INTERNAL weft_status edit_spawn(store *st, bundle *b, entity_run *run, weft_entity *out);
/* Finds the table for such a spawn, and makes room for `count` entities but for their slots. NULL if it cannot. */
INTERNAL table *edit_reserve_spawn(store *st, const bundle *b, size_t count);

/* Adds the bundle's components with all that they require. Those that an entity has already are overwritten or kept. */
INTERNAL weft_status edit_add(store *st, bundle *b, entity_run *run, bool overwrite);
/* The quick form of an add that only overwrites. False, with nothing done, if the edit needs edit_add. */
INTERNAL bool edit_set_in_place(store *st, component_store *c, weft_entity entity, const void *value);
/* Removes those of the bundle's components that the entities have. */
INTERNAL weft_status edit_remove(store *st, const bundle *b, entity_run *run);
/* Destroys entities. The first must have no children: hierarchy_destroy sees to that. */
INTERNAL weft_status edit_destroy(store *st, entity_run *run);

/* Several destroys fail as one if each living entity is counted first, and the listeners then reserve for them all. */
INTERNAL void edit_count_destroy(store *st, weft_entity entity);
INTERNAL bool edit_reserve_destroys(store *st, size_t count);

INTERNAL weft_status edit_enable(store *st, component_store *c, weft_entity entity, bool enabled);
INTERNAL weft_status edit_activate(store *st, weft_entity entity, bool active);

/* Short forms for one component of one entity. A NULL value is the default. */
INTERNAL weft_status edit_add_one(store *st, component_store *c, weft_entity entity, const void *value, bool overwrite);
INTERNAL weft_status edit_remove_one(store *st, component_store *c, weft_entity entity);

#endif
