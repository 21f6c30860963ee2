/* Seeded random numbers, by the SplitMix64 algorithm. They are not fit for secrets.
 *
 * C does not fix the order of a call's arguments or an initialiser's members: draw once per statement. */
#ifndef WEFT_MATH_RANDOM_H
#define WEFT_MATH_RANDOM_H

#include "weft_math/Random.h"
#include "weft_math/Range.h"
#include "weft_math_plane.h"

/* A generator that starts from `seed`. */
static inline weft_math_Random weft_random(uint64_t seed) {
    weft_math_Random generator = {seed};
    return generator;
}

/* 64 random bits. They also make a good seed for a generator of an entity's own. */
static inline uint64_t weft_random_bits(weft_math_Random *generator) {
    uint64_t bits = generator->state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

/* The generator for one key, such as an agent's id, in one step. What it draws depends on nothing else, so it needs no
 * state in the world, and no order of rows or systems affects it. */
static inline weft_math_Random weft_random_keyed(uint64_t seed, uint64_t key, uint64_t step) {
    weft_math_Random generator = weft_random(seed);
    generator = weft_random(weft_random_bits(&generator) ^ step);
    generator = weft_random(weft_random_bits(&generator) ^ key);
    return weft_random(weft_random_bits(&generator));
}

/* A whole number from 0 up to, but not including, `bound`; 0 if that is 0. */
static inline uint32_t weft_random_below(weft_math_Random *generator, uint32_t bound) {
    return bound == 0 ? 0 : (uint32_t)(weft_random_bits(generator) % bound);
}

/* A number from 0 up to, but not including, 1. */
static inline float weft_random_unit(weft_math_Random *generator) {
    return (float)(weft_random_bits(generator) >> 40) / 16777216.0F;
}

/* A number from `low` to `high`. */
static inline float weft_random_between(weft_math_Random *generator, float low, float high) {
    return weft_lerp(low, high, weft_random_unit(generator));
}

/* A number of a range. A range of one number draws nothing. */
static inline float weft_random_in_range(weft_math_Random *generator, weft_math_Range range) {
    return range.max > range.min ? weft_random_between(generator, range.min, range.max) : range.min;
}

/* A point of a rectangle. */
static inline weft_math_Vec2 weft_random_in_rect(weft_math_Random *generator, weft_math_Rect rect) {
    float x = weft_random_between(generator, rect.min.x, rect.max.x);
    return weft_vec2(x, weft_random_between(generator, rect.min.y, rect.max.y));
}

/* A direction of length 1. */
static inline weft_math_Vec2 weft_random_direction(weft_math_Random *generator) {
    return weft_vec2_from_angle(weft_random_between(generator, 0, 360));
}

#endif
