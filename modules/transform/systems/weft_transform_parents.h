/* Finding the space that a transform is relative to. Ancestors without a transform only group, and are passed over. */
#ifndef WEFT_TRANSFORM_PARENTS_H
#define WEFT_TRANSFORM_PARENTS_H

#include "weft/system.h"
#include "weft_transform/World2D.h"
#include "weft_transform/World3D.h"

/* The World2D of an entity's nearest ancestor that has one; false if none has. */
static inline bool weft_parent_world_2d(weft_entities entities, weft_transform_World2D_lookup_handle lookup,
                                        weft_entity entity, weft_transform_World2D *out) {
    do {
        entity = weft_parent(entities, entity);
    } while (!weft_entity_is_null(entity) && !weft_transform_World2D_lookup(lookup, entity, out));
    return !weft_entity_is_null(entity);
}

/* The World3D of an entity's nearest ancestor that has one; false if none has. */
static inline bool weft_parent_world_3d(weft_entities entities, weft_transform_World3D_lookup_handle lookup,
                                        weft_entity entity, weft_transform_World3D *out) {
    do {
        entity = weft_parent(entities, entity);
    } while (!weft_entity_is_null(entity) && !weft_transform_World3D_lookup(lookup, entity, out));
    return !weft_entity_is_null(entity);
}

#endif
