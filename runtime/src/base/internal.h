/* The runtime is compiled as one unit, weft.c, so that calls between its parts inline and its own names stay out of a
 * program's way. Each part still compiles alone, for tools. */
#ifndef WEFT_BASE_INTERNAL_H
#define WEFT_BASE_INTERNAL_H

#include "atomic.h"
#include "weft/base.h"

#ifdef _MSC_VER
typedef double max_align_t; /* its C headers lack this, and its C++ headers define it so */
#endif

#ifdef WEFT_ONE_UNIT
#define INTERNAL static WEFT_MAYBE_UNUSED
#else
#define INTERNAL
#endif

/* ASSERT states an invariant of the runtime, where the code relies on it. A failure is a bug in Weft, never a caller's
 * mistake. Weft's own tests define WEFT_ASSERTIONS. Otherwise the condition is compiled, but not evaluated. */
#ifdef WEFT_ASSERTIONS
#include <stdio.h>
#include <stdlib.h>
#define ASSERT(condition)                                                                                              \
    ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: a bug in Weft: %s\n", __FILE__, __LINE__, #condition), abort()))
#else
#define ASSERT(condition) ((void)sizeof(!(condition)))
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

/* `multiple` is a power of two. */
static inline size_t round_up(size_t size, size_t multiple) {
    return (size + multiple - 1) & ~(multiple - 1);
}

#endif
