#include "registry.h"

bool registry_add(memory *mem, registry *known, const void *key, void *state) {
    if ((known->count + 1) * 2 > known->capacity) {
        registry grown = {.count = known->count, .capacity = max_size(known->capacity * 2, 32)};
        grown.entries = NEW(mem, registry_entry, grown.capacity);
        if (!grown.entries) {
            return false;
        }
        for (size_t i = 0; i < known->capacity; i++) {
            if (known->entries[i].key) {
                *registry_probe(&grown, known->entries[i].key) = known->entries[i];
            }
        }
        registry_free(mem, known);
        *known = grown;
    }
    *registry_probe(known, key) = (registry_entry){key, state};
    known->count++;
    return true;
}

void registry_free(memory *mem, registry *known) {
    FREE(mem, registry_entry, known->entries, known->capacity);
    *known = (registry){0};
}
