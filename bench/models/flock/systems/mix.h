/* The model's source of random numbers. */
#ifndef FLOCK_MIX_H
#define FLOCK_MIX_H

#include <stdint.h>

static inline uint32_t mix(uint32_t a, uint32_t b) {
    uint32_t h = a * 0x9E3779B1U + b * 0x85EBCA77U + 1;
    h = (h ^ h >> 16) * 0x7FEB352DU;
    h = (h ^ h >> 15) * 0x846CA68BU;
    return h ^ h >> 16;
}

#endif
