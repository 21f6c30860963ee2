/* A thread's float mode: how it rounds, and whether it treats subnormal numbers as zero. Work carries the mode of the
 * thread that made it, so that its results do not depend on which thread runs it. */
#ifndef WEFT_THREADS_FLOAT_MODE_H
#define WEFT_THREADS_FLOAT_MODE_H

#include "../base/internal.h"

#ifdef WEFT_FLOAT_MODE_BITS

typedef struct float_mode {
    uint64_t bits;
} float_mode;

static inline float_mode float_mode_get(void) {
    return (float_mode){weft_read_float_control() & WEFT_FLOAT_MODE_BITS};
}

/* Writing the registers is slow, and the mode is nearly always right already. */
static inline void float_mode_set(const float_mode *mode) {
    uint64_t control = weft_read_float_control();
    if ((control & WEFT_FLOAT_MODE_BITS) != mode->bits) {
        weft_write_float_control((control & ~WEFT_FLOAT_MODE_BITS) | mode->bits);
    }
}

#else

/* The standard calls do the same, but each can take 100 ns, and some systems keep them in libm. */
#include <fenv.h>

typedef fenv_t float_mode;

static inline float_mode float_mode_get(void) {
    float_mode mode;
    (void)fegetenv(&mode);
    return mode;
}

static inline void float_mode_set(const float_mode *mode) {
    (void)fesetenv(mode);
}

#endif

#endif
