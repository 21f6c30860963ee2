/* Hashing values of any type, as a series of 64-bit numbers that no machine or compiler changes. Padding, spare items,
 * transient fields and opaque types do not count. Programs compare these hashes, so only a release may change one. */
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

/* From this many values on, their 32-bit words are hashed in lanes, many at once. */
enum { HASH_MANY = 128 };

/* A hash of several arrays. Arrays of each field of a struct give the same hash as one array of the whole struct. */
typedef struct hasher {
    uint64_t serial; /* of what is folded in one number at a time */
    uint64_t lanes;  /* of the rest */
} hasher;

/* Adds an array of values, without its count. If `rows` is given, it picks fewer than HASH_MANY of the values. */
INTERNAL void hasher_add(hasher *h, const weft_type *type, const void *values, const uint32_t *rows, size_t count);

static inline uint64_t hasher_finish(hasher h) {
    return h.lanes != 0 ? hash_fold(h.serial, h.lanes) : h.serial;
}

/* Folds one array of values into `hash`, without its count. */
static inline uint64_t values_hash(uint64_t hash, const weft_type *type, const void *values, size_t count) {
    hasher h = {.serial = hash};
    hasher_add(&h, type, values, NULL, count);
    return hasher_finish(h);
}

#endif
