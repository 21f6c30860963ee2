/* A hash map keyed by address. It finds a world's state for one of the schema's constant tables, which is why generated
 * code needs no ids, and how a table of another schema is recognised. */
#ifndef WEFT_BASE_PTR_MAP_H
#define WEFT_BASE_PTR_MAP_H

#include "memory.h"

typedef struct ptr_map_entry {
    const void *key;
    void *state;
} ptr_map_entry;

typedef struct ptr_map {
    ptr_map_entry *entries;
    size_t count;
    size_t capacity; /* zero or a power of two, and at least twice `count` */
} ptr_map;

/* `key` is not NULL, and not yet in the map. */
INTERNAL bool ptr_map_put(memory *mem, ptr_map *map, const void *key, void *state);
INTERNAL void ptr_map_free(memory *mem, ptr_map *map);

/* The entry that holds `key`, or the empty one where it belongs. Fibonacci hashing spreads nearby addresses, and linear
 * probing from there must end, since the map is at most half full. */
static inline ptr_map_entry *ptr_map_probe(const ptr_map *map, const void *key) {
    size_t at = (size_t)(((uint64_t)(uintptr_t)key * 0x9E3779B97F4A7C15U) >> 32);
    for (;; at++) {
        ptr_map_entry *entry = &map->entries[at & (map->capacity - 1)];
        if (entry->key == key || !entry->key) {
            return entry;
        }
    }
}

static inline void *ptr_map_get(const ptr_map *map, const void *key) {
    return map->capacity != 0 ? ptr_map_probe(map, key)->state : NULL;
}

#endif
