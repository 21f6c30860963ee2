#include "id_table.h"

bool id_table_assign(id_table *ids, entity_map *map, weft_entity entity, uint64_t key, size_t limit) {
    map_key in_map = {.code = key};
    const weft_entity *holder = id_table_find(ids, key);
    if (holder) {
        weft_entity first = *holder;
        id_table_remove(ids, key, first.index);
        return entity_map_assign_key(map, first, in_map) && entity_map_assign_key(map, entity, in_map);
    }
    if (key >= limit || entity_map_has(map, in_map)) {
        return entity_map_assign_key(map, entity, in_map);
    }
    if (key >= ids->count) {
        size_t more = (size_t)key + 1 - ids->count;
        if (!ARRAY_RESERVE(map->mem, ids, more)) {
            return false;
        }
        memset(ids->items + ids->count, 0, more * sizeof *ids->items);
        ids->count += more;
    }
    ids->items[key] = entity;
    return entity_map_assign(map, entity); /* which takes it out from under any key there */
}
