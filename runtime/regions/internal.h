/* What every file of the regions library shares. The library is compiled as one unit, weft_regions.c, so that its own
 * names stay out of a program's way. Each file still compiles alone, for tools. */
#ifndef WEFT_REGIONS_INTERNAL_H
#define WEFT_REGIONS_INTERNAL_H

#include "weft/private/partition.h"
#include "weft/regions.h"

#include <assert.h>
#include <string.h>

#undef INTERNAL
#undef ASSERT

#ifdef WEFT_REGIONS_ONE_UNIT
#define INTERNAL static
#else
#define INTERNAL
#endif

/* A failure is a bug in Weft. */
#ifdef WEFT_ASSERTIONS
#define ASSERT(condition) assert(condition)
#else
#define ASSERT(condition) ((void)sizeof(!(condition)))
#endif

static inline bool append_to_bytes(weft_allocator allocator, weft_bytes *bytes, const void *items, size_t size) {
    void *room = weft_bytes_extend(allocator, bytes, size);
    if (room && size != 0) {
        memcpy(room, items, size);
    }
    return room != NULL;
}

/* Empties the bytes, and gives them `count` items of zeros. NULL when there is no memory. */
static inline void *bytes_zeroed(weft_allocator allocator, weft_bytes *bytes, size_t count, size_t size) {
    bytes->count = 0;
    void *room = count <= SIZE_MAX / size ? weft_bytes_extend(allocator, bytes, count * size) : NULL;
    return room ? memset(room, 0, count * size) : NULL;
}

/* One block of zeros, which never grows. NULL when there is no memory. */
static inline void *block_create(weft_allocator allocator, size_t size) {
    return bytes_zeroed(allocator, &(weft_bytes){0}, 1, size);
}

static inline void block_destroy(weft_allocator allocator, void *block, size_t size) {
    weft_bytes_free(allocator, &(weft_bytes){block, size, block ? size : 0});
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

static inline uint64_t digest_word(uint64_t digest, uint64_t word) {
    digest = (digest + word + 1) * 0x9E3779B97F4A7C15U;
    return digest ^ digest >> 32;
}

#endif
