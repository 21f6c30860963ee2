/* Finds a world's state for one of the schema's constant tables, by that table's address. This is why generated code
 * needs no ids, and how a table of another schema is recognised. */
#ifndef WEFT_BASE_REGISTRY_H
#define WEFT_BASE_REGISTRY_H

#include "memory.h"

typedef struct registry_entry {
    const void *key;
    void *state;
} registry_entry;

typedef struct registry {
    registry_entry *entries;
    size_t count;
    size_t capacity; /* zero or a power of two, and at least twice `count` */
} registry;

INTERNAL bool registry_add(memory *mem, registry *known, const void *key, void *state);
INTERNAL void registry_free(memory *mem, registry *known);

/* The entry that holds `key`, or the empty one where it belongs. */
static inline registry_entry *registry_probe(const registry *known, const void *key) {
    size_t at = (size_t)(((uint64_t)(uintptr_t)key * 0x9E3779B97F4A7C15U) >> 32);
    for (;; at++) {
        registry_entry *entry = &known->entries[at & (known->capacity - 1)];
        if (entry->key == key || !entry->key) {
            return entry;
        }
    }
}

static inline void *registry_find(const registry *known, const void *key) {
    return known->capacity != 0 ? registry_probe(known, key)->state : NULL;
}

#endif
