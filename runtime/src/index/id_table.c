#include "id_table.h"

static bool assign_in_map(entity_map *map, weft_entity entity, uint64_t key) {
    return entity_map_give(map, (map_key){.code = key}) && entity_map_assign(map, entity);
}

bool id_table_assign(id_table *ids, entity_map *map, weft_entity entity, uint64_t key, size_t limit) {
    const weft_entity *holder = id_table_find(ids, key);
    if (holder) {
        weft_entity first = *holder;
        id_table_remove(ids, key, first.index);
        return assign_in_map(map, first, key) && assign_in_map(map, entity, key);
    }
    if (key >= limit || entity_map_has(map, (map_key){.code = key})) {
        return assign_in_map(map, entity, key);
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
