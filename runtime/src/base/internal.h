/* What every part of the runtime shares. */
#ifndef WEFT_BASE_INTERNAL_H
#define WEFT_BASE_INTERNAL_H

#include "atomic.h"
#include "weft/base.h"
#include "weft/private/internal.h"

#ifdef _MSC_VER
typedef double max_align_t; /* its C headers lack this, and its C++ headers define it so */
#endif

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { CACHE_LINE = 64 };

static inline size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b) {
    return a > b ? a : b;
}

static inline bool machine_is_little_endian(void) {
    return *(const unsigned char *)&(const uint16_t){1} == 1;
}

static inline uint64_t little_read(const unsigned char *bytes, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) {
        number |= (uint64_t)bytes[i] << (8 * i);
    }
    return number;
}

static inline uint32_t little_u32(const unsigned char *bytes) {
    return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* The index may wrap around or lie outside the array, which harms no prefetch. */
static inline void prefetch_item(const void *items, size_t index, size_t size) {
    WEFT_PREFETCH((const void *)((uintptr_t)items + index * size)); /* NOLINT(performance-no-int-to-ptr) */
}

/* `multiple` is a power of two. */
static inline size_t round_up(size_t size, size_t multiple) {
    return (size + multiple - 1) & ~(multiple - 1);
}

#endif
