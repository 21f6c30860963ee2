#include "ptr_map.h"

bool ptr_map_put(memory *mem, ptr_map *map, const void *key, void *state) {
    ASSERT(key && !ptr_map_get(map, key));
    if ((map->count + 1) * 2 > map->capacity) {
        ptr_map grown = {.count = map->count, .capacity = max_size(map->capacity * 2, 32)};
        grown.entries = NEW(mem, ptr_map_entry, grown.capacity);
        if (!grown.entries) {
            return false;
        }
        for (size_t i = 0; i < map->capacity; i++) {
            if (map->entries[i].key) {
                *ptr_map_probe(&grown, map->entries[i].key) = map->entries[i];
            }
        }
        ptr_map_free(mem, map);
        *map = grown;
    }
    *ptr_map_probe(map, key) = (ptr_map_entry){key, state};
    map->count++;
    return true;
}

void ptr_map_free(memory *mem, ptr_map *map) {
    FREE(mem, ptr_map_entry, map->entries, map->capacity);
    *map = (ptr_map){0};
}
