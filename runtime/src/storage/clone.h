/* Cloning an entity, alone or with its descendants. A clone is in no pool, and its root joins the original's parent.
 *
 * However many entities it makes, it fails whole. It reserves for all of them, then copies all their values into rows
 * that are not in use yet, and only then spawns them, parents first. So it can also tell their handles beforehand. */
#ifndef WEFT_STORAGE_CLONE_H
#define WEFT_STORAGE_CLONE_H

#include "edit.h"

/* `run` and `out` are as for edit_spawn, and stand for the clone of `root`. With `tree`, its descendants are cloned
 * too, and the entity fields that point into the tree are made to point at the clones. */
INTERNAL weft_status clone_entities(store *st, weft_entity root, bool tree, const entity_run *run, weft_entity *out);

#endif
