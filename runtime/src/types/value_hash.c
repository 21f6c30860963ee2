#include "value_hash.h"

/* The order is leaf by leaf across all the values, so a column costs one walk. A sequence gives its count first. */
uint64_t values_hash(uint64_t hash, const weft_type *type, const void *values, size_t count) {
    type_walk walk;
    for (walk_start(&walk, type, WALK_STATE); walk.type && count != 0; walk_next(&walk)) {
        const char *first = (const char *)values + walk.offset;
        if (kind_is_scalar(walk.type->kind)) {
            for (size_t i = 0; i < count; i++) {
                hash = hash_fold(hash, value_canonical_bits(walk.type, first + i * type->size));
            }
        } else if (kind_is_sequence(walk.type->kind)) {
            for (size_t i = 0; i < count; i++) {
                typed_span items = value_items(walk.type, first + i * type->size);
                hash = values_hash(hash_fold(hash, items.count), items.type, items.items, items.count);
            }
        }
    }
    return hash;
}
