/* Spawning several entities as one change: the clones of a tree, or a prefab with its children.
 *
 * However many entities it makes, it fails whole. It reserves for all of them, then copies all their values into rows
 * that are not in use yet, and only then spawns them, parents first. So it can also tell their handles beforehand. */
#ifndef WEFT_STORAGE_CLONE_H
#define WEFT_STORAGE_CLONE_H

#include "edit.h"

/* Clones an entity of `from`, which is either `st` or the store of its templates. A clone is in no pool. `run` and
 * `out` are as for edit_spawn, and stand for the clone of `root`. With `tree`, its descendants are cloned too, and the
 * entity fields that point into the tree are made to point at the clones.
 *
 * Within one store, the root's clone joins the original's parent. A template's root passes on neither parent nor name,
 * a handle that leaves the template becomes null, and the listeners hear of ordinary spawns. */
INTERNAL weft_status clone_entities(store *st, const store *from, weft_entity root, bool tree, const entity_run *run,
                                    weft_entity *out);

/* As edit_spawn with the bundle of a prefab that has children. Of a run of reserved handles it takes only the first. */
INTERNAL weft_status spawn_prefab_trees(store *st, component_store *mark, const char *values, entity_run *run,
                                        weft_entity *out);

#endif
