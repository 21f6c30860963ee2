/* Every compiler extension that Weft uses, each with a plain fallback. Define WEFT_PLAIN_C to use none.
 * That switch is public; the names that this file defines are private, and may change with any release. */
#ifndef WEFT_COMPILER_H
#define WEFT_COMPILER_H

#include <stdint.h>

#if (defined(__GNUC__) || defined(__clang__)) && !defined(WEFT_PLAIN_C)
#define WEFT_GNU_C 1
#else
#define WEFT_GNU_C 0
#endif

#if WEFT_GNU_C
#define WEFT_INLINE static inline __attribute__((always_inline, unused))
#define WEFT_NOINLINE __attribute__((noinline))
#define WEFT_MAYBE_UNUSED __attribute__((unused))
#define WEFT_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define WEFT_PREFETCH(address) __builtin_prefetch(address)
#else
#define WEFT_INLINE static inline
#define WEFT_NOINLINE
#define WEFT_MAYBE_UNUSED
#define WEFT_LIKELY(condition) (condition)
#define WEFT_PREFETCH(address) ((void)(address))
#endif

/* How a loop takes the small structs that it writes. clang vectorises three or four floats only if it sees a group of
 * rows side by side. gcc does best with one row at a time, as a copy: its stores to single fields would stall the next
 * row's vector load. Each is slower with the other's way. */
#if WEFT_GNU_C && defined(__clang__)
#define WEFT_GROUP 8
#define WEFT_COPY_ROWS 0
#else
#define WEFT_GROUP 1
#define WEFT_COPY_ROWS 1
#endif

#if WEFT_GNU_C && !defined(_WIN32)
#define WEFT_PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#else
#define WEFT_PRINTF(format_at, values_at)
#endif

#if WEFT_GNU_C && (defined(__x86_64__) || defined(__i386__))
#define WEFT_SPIN_HINT() __builtin_ia32_pause()
#elif WEFT_GNU_C && defined(__aarch64__)
#define WEFT_SPIN_HINT() __asm__ volatile("yield")
#else
#define WEFT_SPIN_HINT() ((void)0)
#endif

#ifdef __cplusplus
#define WEFT_BEGIN_C extern "C" {
#define WEFT_END_C }
#define WEFT_ALIGNAS(bytes) alignas(bytes)
#define WEFT_ALIGNOF(type) alignof(type)
#if WEFT_GNU_C
#define WEFT_RESTRICT __restrict__
#else
#define WEFT_RESTRICT
#endif
#else
#define WEFT_BEGIN_C
#define WEFT_END_C
#define WEFT_ALIGNAS(bytes) _Alignas(bytes)
#define WEFT_ALIGNOF(type) _Alignof(type)
#define WEFT_RESTRICT restrict
#endif

/* The number of set bits. */
WEFT_INLINE unsigned weft_count_bits(uint64_t bits) {
#if WEFT_GNU_C
    return (unsigned)__builtin_popcountll(bits);
#else
    unsigned count = 0;
    for (; bits != 0; bits &= bits - 1) {
        count++;
    }
    return count;
#endif
}

/* The position of the lowest set bit, of which there must be one. */
WEFT_INLINE unsigned weft_lowest_bit(uint64_t bits) {
#if WEFT_GNU_C
    return (unsigned)__builtin_ctzll(bits);
#else
    return weft_count_bits(~bits & (bits - 1));
#endif
}

#endif
