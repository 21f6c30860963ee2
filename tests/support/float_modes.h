/* Float modes, set as a host would and not as the runtime does, and arithmetic that tells them apart. */
#ifndef TESTS_SUPPORT_FLOAT_MODES_H
#define TESTS_SUPPORT_FLOAT_MODES_H

#include <fenv.h>
#include <float.h>
#include <stdint.h>
#include <string.h>

#ifdef __SSE_MATH__
#include <xmmintrin.h>
enum { FLOAT_MODE_COUNT = 6 };
#elif defined(__aarch64__)
enum { FLOAT_MODE_COUNT = 5 }; /* one switch does both kinds of flushing */
#elif defined(FE_UPWARD) && !defined(__wasm__) /* which names the directions, but has only one */
enum { FLOAT_MODE_COUNT = 4 };
#else
enum { FLOAT_MODE_COUNT = 1 };
#endif

enum { MODE_DEFAULT, MODE_UPWARD, MODE_DOWNWARD, MODE_TOWARD_ZERO, MODE_FLUSH_TO_ZERO, MODE_DENORMALS_ARE_ZERO };

/* `mode` is below FLOAT_MODE_COUNT. */
static inline void enter_float_mode(int mode) {
#ifdef FE_UPWARD
    static const int directions[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST, FE_TONEAREST};
    (void)fesetround(directions[mode]);
#endif
#ifdef __SSE_MATH__
    static const unsigned switches[] = {[MODE_FLUSH_TO_ZERO] = 0x8000, [MODE_DENORMALS_ARE_ZERO] = 0x40};
    _mm_setcsr((_mm_getcsr() & ~0x8040U) | switches[mode]);
#elif defined(__aarch64__)
    const uint64_t flush = 1 << 24;
    uint64_t control = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" : : "r"(mode == MODE_FLUSH_TO_ZERO ? control | flush : control & ~flush));
#endif
    (void)mode;
}

/* Bits are compared, since a comparison of floats itself depends on the mode. */
static inline uint32_t bits_of_product(float a, float b) {
    volatile float factors[2] = {a, b};
    volatile float kept = factors[0] * factors[1];
    float product = kept;
    uint32_t bits = 0;
    memcpy(&bits, &product, sizeof bits);
    return bits;
}

/* The mode that this thread's arithmetic shows it to be in. */
static inline int observed_float_mode(void) {
    if (bits_of_product(FLT_MIN, 0.5F) == 0) {
        return MODE_FLUSH_TO_ZERO;
    }
    if (bits_of_product(0x1p-130F, 0x1p30F) == 0) {
        return MODE_DENORMALS_ARE_ZERO;
    }
    /* The square lies just above a float, and the last product three quarters of the way between two. */
    const float above_one = 1 + FLT_EPSILON;
    if (bits_of_product(above_one, above_one) == 0x3F800003) {
        return MODE_UPWARD;
    }
    if (bits_of_product(-above_one, above_one) == 0xBF800003) {
        return MODE_DOWNWARD;
    }
    return bits_of_product(above_one, 1.75F) == 0x3FE00001 ? MODE_TOWARD_ZERO : MODE_DEFAULT;
}

#endif
