/* C11's atomics. MSVC's C compiler has them only behind an experimental switch, so for it this file defines those that
 * the runtime uses: atomic_bool, atomic_size_t and _Atomic(T *), and the calls at the end. */
#ifndef WEFT_BASE_ATOMIC_H
#define WEFT_BASE_ATOMIC_H

#ifndef _MSC_VER
#include <stdatomic.h>
#else

#include "weft/base.h"

#include <intrin.h>
#include <string.h>

/* Every atomic is one word. A relaxed load or store is a volatile access, and all else is a full barrier. */
#ifdef _WIN64
typedef long long atomic_word;
#define INTERLOCKED(operation) _Interlocked##operation##64
#else
typedef long atomic_word;
#define INTERLOCKED(operation) _Interlocked##operation
#endif

typedef volatile size_t atomic_size_t;
typedef volatile size_t atomic_bool;
#define _Atomic(pointer_type) pointer_type volatile

typedef enum memory_order {
    memory_order_relaxed,
    memory_order_acquire,
    memory_order_release,
    memory_order_acq_rel,
    memory_order_seq_cst
} memory_order;

static inline atomic_word atomic_word_load(volatile atomic_word *word, memory_order order) {
    return order == memory_order_relaxed ? *word : INTERLOCKED(CompareExchange)(word, 0, 0);
}

static inline void atomic_word_store(volatile atomic_word *word, atomic_word value, memory_order order) {
    if (order == memory_order_relaxed) {
        *word = value;
    } else {
        INTERLOCKED(Exchange)(word, value);
    }
}

/* `expected` may be a bool, which is the word's first byte, since Windows is little-endian. */
static inline bool atomic_word_replace(volatile atomic_word *word, void *expected, size_t size, atomic_word value) {
    atomic_word wanted = 0;
    memcpy(&wanted, expected, size);
    atomic_word found = INTERLOCKED(CompareExchange)(word, value, wanted);
    if (found != wanted) {
        memcpy(expected, &found, size);
    }
    return found == wanted;
}

#define WORD_AT(object) ((volatile atomic_word *)(object))
/* A word as the value of `object`: a size_t, or else a pointer to void. */
#define WORD_AS(object, word)                                                                                          \
    _Generic((object), atomic_size_t * : (size_t)(word), const atomic_size_t * : (size_t)(word), default : (void *)(word))

#define atomic_init(object, value) atomic_store_explicit(object, value, memory_order_relaxed)
#define atomic_load(object) atomic_load_explicit(object, memory_order_seq_cst)
#define atomic_load_explicit(object, order) WORD_AS(object, atomic_word_load(WORD_AT(object), order))
#define atomic_store(object, value) atomic_store_explicit(object, value, memory_order_seq_cst)
#define atomic_store_explicit(object, value, order) atomic_word_store(WORD_AT(object), (atomic_word)(value), order)
#define atomic_exchange(object, value) WORD_AS(object, INTERLOCKED(Exchange)(WORD_AT(object), (atomic_word)(value)))
#define atomic_exchange_explicit(object, value, order) atomic_exchange(object, value)
#define atomic_fetch_add(object, value) ((size_t)INTERLOCKED(ExchangeAdd)(WORD_AT(object), (atomic_word)(value)))
#define atomic_fetch_add_explicit(object, value, order) atomic_fetch_add(object, value)
#define atomic_fetch_sub(object, value) atomic_fetch_add(object, 0 - (size_t)(value))
#define atomic_fetch_sub_explicit(object, value, order) atomic_fetch_sub(object, value)
#define atomic_compare_exchange_weak(object, expected, value)                                                          \
    atomic_word_replace(WORD_AT(object), (void *)(expected), sizeof *(expected), (atomic_word)(value))
#define atomic_compare_exchange_weak_explicit(object, expected, value, success, failure)                               \
    atomic_compare_exchange_weak(object, expected, value)
#define atomic_compare_exchange_strong atomic_compare_exchange_weak
#define atomic_compare_exchange_strong_explicit atomic_compare_exchange_weak_explicit

#endif

#endif
