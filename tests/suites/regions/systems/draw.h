#ifndef DRAW_H
#define DRAW_H

#include <stdint.h>

static inline uint32_t draw(uint64_t a, uint64_t b) {
    uint64_t h = (a + 1) * 0x9E3779B97F4A7C15U + b;
    h = (h ^ h >> 31) * 0xD6E8FEB86659FD93U;
    return (uint32_t)(h >> 32);
}

#endif
