/* Parents and children. An entity has a hierarchy_node, in a sparse set, exactly while it has a parent or a child.
 * Siblings are a doubly linked list in the order of their attachment. No walk recurses, so a tree may be any depth. */
#ifndef WEFT_STORAGE_HIERARCHY_H
#define WEFT_STORAGE_HIERARCHY_H

#include "edit.h"

/* Subscribes to the store, so that a clone joins its parent and a destroyed child leaves its own. */
INTERNAL void hierarchy_listen(store *st);

/* An entity's node; all null if it is dead or has none. */
INTERNAL hierarchy_node hierarchy_of(const store *st, weft_entity entity);
INTERNAL weft_entity hierarchy_next_descendant(const store *st, weft_entity root, weft_entity entity);
INTERNAL weft_status hierarchy_set_parent(store *st, weft_entity child, weft_entity parent);

/* Like edit_destroy, but an entity's descendants go before it, children first. */
INTERNAL weft_status hierarchy_destroy(store *st, entity_run *run);
/* Destroys every entity, from the last row of the first table on, or none. */
INTERNAL weft_status hierarchy_destroy_all(store *st);
/* Gets the memory to destroy some entities and their descendants, so that none of those destroys can fail. */
INTERNAL bool hierarchy_reserve_destroys(store *st, const weft_entity *roots, size_t count);

#endif
