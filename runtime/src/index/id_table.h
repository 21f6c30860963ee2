/* Most integer keys are ids: small numbers that one entity has each. An id table holds the entities of such keys in an
 * array by key, which takes a tenth of the memory of an entity_map and one access to search. A key is in the table or
 * in the map beside it, never in both, and goes to the map as soon as a second entity has it. */
#ifndef WEFT_INDEX_ID_TABLE_H
#define WEFT_INDEX_ID_TABLE_H

#include "entity_map.h"

typedef entity_list id_table; /* null where it lacks the key */

/* Puts an entity that the table does not hold under just one key, in the table if the key is below `limit`. */
INTERNAL bool id_table_assign(id_table *ids, entity_map *map, weft_entity entity, uint64_t key, size_t limit);

/* Takes out the entity with an index, if it is under the key. */
static inline void id_table_remove(id_table *ids, uint64_t key, uint32_t index) {
    if (key < ids->count && ids->items[key].index == index) {
        ids->items[key] = weft_entity_null();
    }
}

/* The entity under a key, or NULL. */
static inline const weft_entity *id_table_find(const id_table *ids, uint64_t key) {
    return key < ids->count && ids->items[key].index != 0 ? &ids->items[key] : NULL;
}

#endif
