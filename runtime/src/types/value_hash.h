/* Hashing values of any type, as a series of 64-bit numbers that no machine or compiler changes. Padding, spare items,
 * transient fields and opaque types do not count. Programs compare and store these hashes, so none may change. */
#ifndef WEFT_TYPES_VALUE_HASH_H
#define WEFT_TYPES_VALUE_HASH_H

#include "value.h"

/* Reversible in either argument, so a single differing value always shows. */
static inline uint64_t hash_fold(uint64_t hash, uint64_t value) {
    value *= 0x9E3779B97F4A7C15U;
    hash = (hash + (value ^ value >> 32) + 1) * 0xD6E8FEB86659FD93U;
    return hash ^ hash >> 29;
}

/* A scalar as the hash and the diff see it. CPUs disagree on a NaN's sign and payload, so all NaNs are one. */
static inline uint64_t value_canonical_bits(const weft_type *type, const void *value) {
    uint64_t bits = value_bits(type, value);
    if (type->kind != WEFT_KIND_FLOAT) {
        return bits;
    }
    if (type->size == sizeof(float)) {
        return (bits & INT32_MAX) > 0x7F800000U ? UINT32_MAX : bits;
    }
    return (bits & INT64_MAX) > 0x7FF0000000000000U ? UINT64_MAX : bits;
}

/* Folds an array of values into `hash`, without its count. */
INTERNAL uint64_t values_hash(uint64_t hash, const weft_type *type, const void *values, size_t count);

#endif
