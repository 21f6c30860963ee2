/* What every file of the regions library shares. */
#ifndef WEFT_REGIONS_INTERNAL_H
#define WEFT_REGIONS_INTERNAL_H

#include "weft/private/internal.h"
#include "weft/private/partition.h"
#include "weft/regions.h"

/* Empties the bytes, and gives them `count` items of zeros. NULL when there is no memory. */
static inline void *bytes_zeroed(weft_bytes *bytes, size_t count, size_t size) {
    weft_bytes_clear(bytes);
    return count <= SIZE_MAX / size ? weft_bytes_extend_zeroed(bytes, count * size) : NULL;
}

/* One block of zeros. NULL when there is no memory. */
static inline void *block_create(weft_allocator allocator, size_t size) {
    void *block = allocator.allocate(allocator.user, size, WEFT_BYTES_ALIGN);
    return block ? memset(block, 0, size) : NULL;
}

static inline void block_destroy(weft_allocator allocator, void *block, size_t size) {
    if (block) {
        allocator.release(allocator.user, block, size, WEFT_BYTES_ALIGN);
    }
}

static inline weft_entity_span bytes_as_entities(weft_bytes bytes) {
    return (weft_entity_span){(const weft_entity *)(void *)bytes.items, bytes.count / sizeof(weft_entity)};
}

static inline uint64_t bits_of_double(double x) {
    uint64_t bits = 0;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline double double_of_bits(uint64_t bits) {
    double x = 0;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* Checkpoints hold its results, so it may never change. */
static inline uint64_t digest_word(uint64_t digest, uint64_t word) {
    digest = (digest + word + 1) * 0x9E3779B97F4A7C15U;
    return digest ^ digest >> 32;
}

#endif
