#include "ptr_map.h"

bool ptr_map_put(memory *mem, ptr_map *known, const void *key, void *state) {
    if ((known->count + 1) * 2 > known->capacity) {
        ptr_map grown = {.count = known->count, .capacity = max_size(known->capacity * 2, 32)};
        grown.entries = NEW(mem, ptr_map_entry, grown.capacity);
        if (!grown.entries) {
            return false;
        }
        for (size_t i = 0; i < known->capacity; i++) {
            if (known->entries[i].key) {
                *ptr_map_probe(&grown, known->entries[i].key) = known->entries[i];
            }
        }
        ptr_map_free(mem, known);
        *known = grown;
    }
    *ptr_map_probe(known, key) = (ptr_map_entry){key, state};
    known->count++;
    return true;
}

void ptr_map_free(memory *mem, ptr_map *known) {
    FREE(mem, ptr_map_entry, known->entries, known->capacity);
    *known = (ptr_map){0};
}
