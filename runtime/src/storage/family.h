/* Parents and children. An entity has the sparse Family component exactly while it has a parent or a child, and
 * siblings are a doubly linked list in the order of their attachment. No walk recurses. */
#ifndef WEFT_STORE_FAMILY_H
#define WEFT_STORE_FAMILY_H

#include "store.h"

/* An entity's links; all null if it is dead or has none. */
INTERNAL family family_of(const store *st, weft_entity entity);
INTERNAL weft_entity family_next_descendant(const store *st, weft_entity root, weft_entity entity);
/* How many entities a tree has, its root included. */
INTERNAL size_t family_size(const store *st, weft_entity root);
INTERNAL weft_status family_set_parent(store *st, weft_entity child, weft_entity parent);
/* Makes two entities that have the Family component parent and child. The child must have no parent. */
INTERNAL void family_link(store *st, weft_entity child, weft_entity parent);
/* Takes an entity from its parent, if it has one. It keeps its own Family component. */
INTERNAL void family_detach(store *st, weft_entity child);

#endif
