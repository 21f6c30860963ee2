/* A check, for the start of a program, that this build computes the same floats as every other. */
#ifndef WEFT_FLOATS_H
#define WEFT_FLOATS_H

#include "base.h"

WEFT_BEGIN_C

/* Private: multiplies four pairs of complex numbers, which tempts both the scalar and the vector code to fuse. */
static inline void weft_probe_products(float *WEFT_RESTRICT out, const float *a, const float *b) {
    for (int i = 0; i < 8; i += 2) {
        out[i] = a[i] * b[i] - a[i + 1] * b[i + 1];
        out[i + 1] = a[i] * b[i + 1] + a[i + 1] * b[i];
    }
}

/* Private: NULL, or what is wrong with the flags of the file that includes this. Each file compiles a copy of its own,
 * and `volatile` keeps the compiler from working the answers out. They do not depend on the rounding mode. */
static inline const char *weft_probe_floats(void) {
    if (WEFT_EXCESS_PRECISION) {
        return "keeps excess precision in the x87's registers: compile it for SSE2, with " WEFT_FLOAT_FLAGS_TEXT;
    }

    volatile float nine = 9;
    volatile float ten = 10;
    volatile float tenth = nine / ten;
    float rest = (nine + 1e30F) - 1e30F;
    bool reorders = rest > 1 && rest < ten;
    bool uses_reciprocals = nine / 10 > tenth;
    if (WEFT_FAST_MATH || reorders || uses_reciprocals) {
        return "uses fast math: compile it without -ffast-math, -Ofast, /fp:fast or any of their parts";
    }

    /* x * x - x * x is zero, unless only one of the products is rounded. */
    void (*volatile multiply)(float *, const float *, const float *) = weft_probe_products;
    const float x[8] = {1.1F, 1.1F, 1.1F, 1.1F, 1.1F, 1.1F, 1.1F, 1.1F};
    float products[8];
    multiply(products, x, x);
    if (products[0] < 0 || products[0] > 0) {
        return "fuses multiplications with additions: end its flags with " WEFT_FLOAT_FLAGS_TEXT;
    }
    return NULL;
}

/* Private: the rest of the check, given what the probe found in the calling file. */
const char *weft_finish_float_check(const weft_world *world, const char *found);

/* Checks the flags of the calling file, of the world's generated code and of the runtime, and the float mode of the
 * calling thread. Returns NULL, or a message with the cause and its remedy, which weft_world_error also gives. */
static inline const char *weft_world_check_floats(const weft_world *world) {
    return weft_finish_float_check(world, weft_probe_floats());
}

WEFT_END_C

#endif
