/* The entities that an export writes. The scene root and the scenes are bookkeeping, which an export leaves out: their
 * children take their place, wherever in the hierarchy a program has put them. */
#ifndef WEFT_SCENE_SELECTION_H
#define WEFT_SCENE_SELECTION_H

#include "scratch.h"

typedef struct exported_entity {
    weft_entity entity;
    uint32_t id; /* zero unless it has no name and something refers to it */
} exported_entity;

typedef struct entity_selection {
    weft_bytes storage;     /* of `items` */
    exported_entity *items; /* in the order of their handles' indices */
    size_t count;
} entity_selection;

/* Lists `root` and its descendants, or with null every entity. Free `storage` whatever the result. */
INTERNAL bool select_entities(entity_selection *selected, const weft_world *world, weft_entity root);

/* NULL for an entity that is not exported. */
INTERNAL exported_entity *find_exported(const entity_selection *selected, weft_entity entity);

#endif
