/* Every compiler extension that Weft uses, each with a plain fallback. Define WEFT_PLAIN_C to use none.
 * That switch is public; the names that this file defines are private, and may change with any release. */
#ifndef WEFT_COMPILER_H
#define WEFT_COMPILER_H

#if (defined(__GNUC__) || defined(__clang__)) && !defined(WEFT_PLAIN_C)
#define WEFT_GNU_C 1
#else
#define WEFT_GNU_C 0
#endif

#if WEFT_GNU_C
#define WEFT_INLINE static inline __attribute__((always_inline, unused))
#define WEFT_NOINLINE __attribute__((noinline))
#define WEFT_PURE __attribute__((pure))
#define WEFT_MAYBE_UNUSED __attribute__((unused))
#define WEFT_LIKELY(condition) __builtin_expect(!!(condition), 1)
/* gcc drops the calls to a function that only prefetches, as having no effect. The empty assembly counts as one. */
#define WEFT_PREFETCH(address)                                                                                         \
    do {                                                                                                               \
        __builtin_prefetch(address);                                                                                   \
        __asm__ volatile("" : :);                                                                                      \
    } while (0)
#define WEFT_PREFETCH_FOR_WRITE(address)                                                                               \
    do {                                                                                                               \
        __builtin_prefetch(address, 1);                                                                                \
        __asm__ volatile("" : :);                                                                                      \
    } while (0)
#else
#define WEFT_INLINE static inline
#define WEFT_NOINLINE
#define WEFT_PURE
#define WEFT_MAYBE_UNUSED
#define WEFT_LIKELY(condition) (condition)
#define WEFT_PREFETCH(address) ((void)(address))
#define WEFT_PREFETCH_FOR_WRITE(address) ((void)(address))
#endif

/* How a loop takes the small structs that it writes. clang vectorises three or four floats only if it sees a group of
 * rows side by side. gcc does best with one row at a time, as a copy: its stores to single fields would stall the next
 * row's vector load. Each is slower with the other's way. A debug build takes each row alone and in place, which is
 * also what a debugger should show. WEFT_DEBUG is a public switch. */
#ifdef WEFT_DEBUG
#define WEFT_GROUP 1
#define WEFT_COPY_ROWS 0
#elif WEFT_GNU_C && defined(__clang__)
#define WEFT_GROUP 8
#define WEFT_COPY_ROWS 0
#else
#define WEFT_GROUP 1
#define WEFT_COPY_ROWS 1
#endif

/* Hints that go before a loop. WEFT_VECTOR_LOOP keeps a short loop of constant length from being unrolled whole before
 * it is vectorised. WEFT_NO_ALIASING promises that no pass reads what another writes. WEFT_UNROLLED is for a tiny
 * body. None of them lets a compiler reorder float arithmetic. */
#if WEFT_GNU_C && !defined(__clang__) && __GNUC__ >= 8
#define WEFT_VECTOR_LOOP _Pragma("GCC unroll 4")
#define WEFT_NO_ALIASING _Pragma("GCC ivdep")
#define WEFT_UNROLLED _Pragma("GCC unroll 4")
#else
#define WEFT_VECTOR_LOOP
#define WEFT_NO_ALIASING
#define WEFT_UNROLLED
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

/* These save and restore the macro whose name is in a string, so that a header can #undef it in between. They serve
 * under WEFT_PLAIN_C too, since C has a compiler ignore a pragma that it does not know. */
#if defined(_MSC_VER) && !defined(__clang__)
#define WEFT_PRAGMA(words) __pragma(words)
#else
#define WEFT_PRAGMA(words) _Pragma(#words)
#endif
#define WEFT_PUSH_MACRO(name) WEFT_PRAGMA(push_macro(name))
#define WEFT_POP_MACRO(name) WEFT_PRAGMA(pop_macro(name))

/* ---- Defaults with some members changed ----
 * WEFT_WITH is behind each generated `_with`, and gives an lvalue. In C it is a compound literal, in which the user's
 * designators override those of the defaults. That is standard, but -Wextra warns of it, and gcc takes a pragma only
 * between statements. The literal stays outside those statements, so that it lasts as long as the user's block. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and designators */
#define WEFT_UNWRAP(...) __VA_ARGS__
#if defined(__cplusplus)
/* C++ cannot nest or repeat designators, so each becomes an assignment to a temporary. */
#define WEFT_WITH(type, initial, defaults, ...)                                                                        \
    WEFT_WITH_COPY(type, initial, WEFT_JOIN(weft_copy, __COUNTER__), __VA_ARGS__)
#define WEFT_WITH_COPY(type, initial, value, ...)                                                                      \
    [&](type &&value) -> type & {                                                                                      \
        WEFT_JOIN(WEFT_SET_, WEFT_COUNT(__VA_ARGS__, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0))        \
        (value, __VA_ARGS__) return static_cast<type &>(value);                                                        \
    }(type(initial))
#define WEFT_PASTE(a, b) a##b
#define WEFT_JOIN(a, b) WEFT_PASTE(a, b)
#define WEFT_COUNT(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, count, ...) count
#define WEFT_SET_1(value, a) static_cast<void>(value a);
#define WEFT_SET_2(value, a, ...) WEFT_SET_1(value, a) WEFT_SET_1(value, __VA_ARGS__)
#define WEFT_SET_3(value, a, ...) WEFT_SET_1(value, a) WEFT_SET_2(value, __VA_ARGS__)
#define WEFT_SET_4(value, a, ...) WEFT_SET_1(value, a) WEFT_SET_3(value, __VA_ARGS__)
#define WEFT_SET_5(value, a, ...) WEFT_SET_1(value, a) WEFT_SET_4(value, __VA_ARGS__)
#define WEFT_SET_6(value, a, ...) WEFT_SET_1(value, a) WEFT_SET_5(value, __VA_ARGS__)
#define WEFT_SET_7(value, a, ...) WEFT_SET_1(value, a) WEFT_SET_6(value, __VA_ARGS__)
#define WEFT_SET_8(value, a, ...) WEFT_SET_1(value, a) WEFT_SET_7(value, __VA_ARGS__)
#define WEFT_SET_9(value, a, ...) WEFT_SET_1(value, a) WEFT_SET_8(value, __VA_ARGS__)
#define WEFT_SET_10(value, a, ...) WEFT_SET_1(value, a) WEFT_SET_9(value, __VA_ARGS__)
#define WEFT_SET_11(value, a, ...) WEFT_SET_1(value, a) WEFT_SET_10(value, __VA_ARGS__)
#define WEFT_SET_12(value, a, ...) WEFT_SET_1(value, a) WEFT_SET_11(value, __VA_ARGS__)
#define WEFT_SET_13(value, a, ...) WEFT_SET_1(value, a) WEFT_SET_12(value, __VA_ARGS__)
#define WEFT_SET_14(value, a, ...) WEFT_SET_1(value, a) WEFT_SET_13(value, __VA_ARGS__)
#define WEFT_SET_15(value, a, ...) WEFT_SET_1(value, a) WEFT_SET_14(value, __VA_ARGS__)
#define WEFT_SET_16(value, a, ...) WEFT_SET_1(value, a) WEFT_SET_15(value, __VA_ARGS__)
#elif WEFT_GNU_C
#ifdef __clang__
#define WEFT_ALLOW_OVERRIDES _Pragma("GCC diagnostic ignored \"-Winitializer-overrides\"")
#else
#define WEFT_ALLOW_OVERRIDES _Pragma("GCC diagnostic ignored \"-Woverride-init\"")
#endif
#define WEFT_QUIET __extension__({ _Pragma("GCC diagnostic push") WEFT_ALLOW_OVERRIDES 0; })
#define WEFT_LOUD_ZERO __extension__({ _Pragma("GCC diagnostic pop") 0; })
#define WEFT_WITH(type, initial, defaults, ...)                                                                        \
    ((void)WEFT_QUIET, (type[1]){{WEFT_UNWRAP defaults, __VA_ARGS__}})[WEFT_LOUD_ZERO]
#else
#define WEFT_WITH(type, initial, defaults, ...) ((type){WEFT_UNWRAP defaults, __VA_ARGS__})
#endif
/* NOLINTEND(bugprone-macro-parentheses) */

/* ---- Floats ----
 * Builds agree on a result only if each operation is rounded to its own type, which rules out fused multiply-adds and
 * the wide registers of the x87. WEFT_FLOAT_FLAGS is the only list of the flags for that; weft/float_flags.h prints it.
 */
/* NOLINTBEGIN(bugprone-macro-parentheses): these are words of a command line */
/* clang-format off */

#if defined(_MSC_VER) && defined(__clang__)
#define WEFT_SCALAR_FLAGS -Xclang -ffp-contract=off /* clang-cl ignores the flag unless it is passed through */
#elif defined(__GNUC__) || defined(__clang__)
#define WEFT_SCALAR_FLAGS -ffp-contract=off
#elif defined(_MSC_VER)
#define WEFT_SCALAR_FLAGS /fp:precise
#else
#define WEFT_SCALAR_FLAGS
#endif

#if defined(__i386__) && !defined(_MSC_VER) /* there SSE2 is the default */
#define WEFT_X87_FLAGS -msse2 -mfpmath=sse
#else
#define WEFT_X87_FLAGS
#endif

#if defined(__GNUC__) && !defined(__clang__)
#define WEFT_GCC (__GNUC__ * 100 + __GNUC_MINOR__)
#else
#define WEFT_GCC 0
#endif

/* gcc's vectoriser fuses the products of a complex multiplication in spite of -ffp-contract=off. On x86, where gcc 12.3
 * mended that, the flags take the fused instructions away and leave AVX2. ARM's have no switch of their own. */
#if WEFT_GCC >= 1200 && WEFT_GCC < 1203 && (defined(__x86_64__) || defined(__i386__))
#define WEFT_VECTOR_FLAGS -mno-fma -mno-fma4 -mno-avx512f
#if defined(__FMA__) || defined(__FMA4__) || defined(__AVX512F__)
#define WEFT_VECTORISER_FUSES
#endif
#elif WEFT_GCC >= 1100 && (defined(__ARM_FEATURE_COMPLEX) || defined(__ARM_FEATURE_SVE))
#define WEFT_VECTOR_FLAGS -fno-tree-vectorize
#define WEFT_VECTORISER_FUSES
#else
#define WEFT_VECTOR_FLAGS
#endif

/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */
#define WEFT_FLOAT_FLAGS WEFT_SCALAR_FLAGS WEFT_X87_FLAGS WEFT_VECTOR_FLAGS
#define WEFT_QUOTE(words) #words
#define WEFT_EXPAND_AND_QUOTE(words) WEFT_QUOTE(words)
#define WEFT_FLOAT_FLAGS_TEXT WEFT_EXPAND_AND_QUOTE(WEFT_FLOAT_FLAGS)

/* These go around code that copies a struct's padding along with it, which gcc takes for reading what was never set. */
#if WEFT_GCC != 0 && WEFT_GNU_C
#define WEFT_BEGIN_RAW_COPY                                                                                            \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wmaybe-uninitialized\"")                         \
        _Pragma("GCC diagnostic ignored \"-Wuninitialized\"")
#define WEFT_END_RAW_COPY _Pragma("GCC diagnostic pop")
#else
#define WEFT_BEGIN_RAW_COPY
#define WEFT_END_RAW_COPY
#endif

/* C compilers only warn when a pointer loses its `const`. From here on that is an error, so a view cannot be written.
 */
#if defined(WEFT_PLAIN_C) || defined(__cplusplus)
#define WEFT_KEEP_CONST
#elif defined(__clang__)
#define WEFT_KEEP_CONST _Pragma("clang diagnostic error \"-Wincompatible-pointer-types-discards-qualifiers\"")
#elif defined(_MSC_VER)
#define WEFT_KEEP_CONST __pragma(warning(error : 4090))
#elif WEFT_GCC != 0
#define WEFT_KEEP_CONST _Pragma("GCC diagnostic error \"-Wdiscarded-qualifiers\"")
#else
#define WEFT_KEEP_CONST
#endif

/* WEFT_NO_FUSING stands in for forgotten flags, from where it is written to the end of the file. Only the runtime and
 * the header of a body use it, so the rest of a program is compiled as its author chose. gcc fuses only outside its ISO
 * modes of C, and before version 12 its pragma could undo other flags of the command line. */
#if defined(WEFT_PLAIN_C)
#define WEFT_NO_FUSING
#elif defined(__clang__)
#define WEFT_NO_FUSING _Pragma("STDC FP_CONTRACT OFF")
#elif defined(_MSC_VER)
#define WEFT_NO_FUSING __pragma(fp_contract(off))
#elif defined(WEFT_VECTORISER_FUSES)
#define WEFT_NO_FUSING _Pragma("GCC optimize(\"fp-contract=off,no-tree-loop-vectorize,no-tree-slp-vectorize\")")
#elif WEFT_GCC >= 1200 && (!defined(__STRICT_ANSI__) || defined(__cplusplus)) && defined(__FP_FAST_FMAF)
#define WEFT_NO_FUSING _Pragma("GCC optimize(\"fp-contract=off\")")
#else
#define WEFT_NO_FUSING
#endif

/* What a compiler admits to. weft/floats.h finds the rest by experiment. */
#if (defined(__i386__) && !defined(__SSE2_MATH__)) || (defined(_M_IX86_FP) && _M_IX86_FP < 2) ||                       \
    (defined(__FLT_EVAL_METHOD__) && (__FLT_EVAL_METHOD__ == 2 || __FLT_EVAL_METHOD__ == -1) && !defined(__clang__))
#define WEFT_EXCESS_PRECISION 1
#else
#define WEFT_EXCESS_PRECISION 0
#endif

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__NO_SIGNED_ZEROS__) || defined(__RECIPROCAL_MATH__) ||   \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#define WEFT_FAST_MATH 1
#else
#define WEFT_FAST_MATH 0
#endif

/* ---- Registers and bits ---- */

#ifndef WEFT_MACROS_ONLY
#include <stdint.h>

/* The registers that control float arithmetic, and those of their bits that can change a result. On x86 they are MXCSR
 * and, above it, the x87's control word, which the C library also reads to round text. On AArch64 it is FPCR. */
#if WEFT_GNU_C && (defined(__x86_64__) || defined(__i386__)) && defined(__SSE__)
#define WEFT_FLOAT_MODE_BITS UINT64_C(0x0F000000E040)
WEFT_INLINE uint64_t weft_read_float_control(void) {
    uint32_t sse = 0;
    uint16_t x87 = 0;
    __asm__ volatile("stmxcsr %0\n\tfnstcw %1" : "=m"(sse), "=m"(x87));
    return (uint64_t)x87 << 32 | sse;
}
WEFT_INLINE void weft_write_float_control(uint64_t control) {
    uint32_t sse = (uint32_t)control;
    uint16_t x87 = (uint16_t)(control >> 32);
    __asm__ volatile("ldmxcsr %0\n\tfldcw %1" : : "m"(sse), "m"(x87) : "memory");
}
#elif WEFT_GNU_C && defined(__aarch64__)
#define WEFT_FLOAT_MODE_BITS UINT64_C(0x07C80007)
WEFT_INLINE uint64_t weft_read_float_control(void) {
    uint64_t control = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    return control;
}
WEFT_INLINE void weft_write_float_control(uint64_t control) {
    __asm__ volatile("msr fpcr, %0" : : "r"(control) : "memory");
}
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

/* For short copies. gcc moves a struct 16 bytes at a time, however wide the registers are. */
#if WEFT_GNU_C && defined(__AVX__)
typedef char weft_32_bytes __attribute__((vector_size(32)));
#else
typedef struct weft_32_bytes {
    char bytes[32];
} weft_32_bytes;
#endif

/* The sign bits of eight numbers, the first lowest. */
WEFT_INLINE uint64_t weft_sign_bits(const int32_t *numbers) {
#if WEFT_GNU_C && defined(__AVX__)
    float __attribute__((vector_size(32))) all;
    __builtin_memcpy(&all, numbers, sizeof all);
    return (unsigned)__builtin_ia32_movmskps256(all);
#elif WEFT_GNU_C && defined(__SSE__)
    float __attribute__((vector_size(16))) low, high;
    __builtin_memcpy(&low, numbers, sizeof low);
    __builtin_memcpy(&high, numbers + 4, sizeof high);
    return (unsigned)(__builtin_ia32_movmskps(low) | __builtin_ia32_movmskps(high) << 4);
#else
    uint32_t bits = 0;
    for (int i = 0; i < 8; i++) {
        bits |= (uint32_t)numbers[i] >> 31 << i;
    }
    return bits;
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

#endif
