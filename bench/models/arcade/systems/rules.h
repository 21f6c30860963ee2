/* The field, and the model's random choices. */
#ifndef ARCADE_RULES_H
#define ARCADE_RULES_H

#include "game/Rock.h"
#include "game/constants.h"

#include <string.h>

enum { SIDE = 1024, MASK = SIDE - 1, REACH = 16, LIFETIME = 200, START = 512, CEILING = 768, SHOT_SPEED = 24 };

static inline uint32_t mix(uint32_t a, uint32_t b) {
    uint32_t h = a * 0x9E3779B1U + b * 0x85EBCA77U + 1;
    h = (h ^ h >> 16) * 0x7FEB352DU;
    h = (h ^ h >> 15) * 0x846CA68BU;
    return h ^ h >> 16;
}

/* 1 or 0. It takes x and y as the halves of one word, and has no branch, so that loops over it vectorise well. */
static inline int touches(game_Position a, game_Position b) {
    const uint32_t both = 0x10001;
    uint32_t from;
    uint32_t to;
    memcpy(&from, &a, sizeof from);
    memcpy(&to, &b, sizeof to);
    uint32_t apart = (from + both * (SIDE + REACH - 1) - to) & both * MASK; /* below 2 * REACH - 1 where it is close */
    return ((apart + both * (SIDE - (2 * REACH - 1))) & both * SIDE) == 0;
}

static inline int touches_any(game_Position point, const game_Position *others, size_t count) {
    int any = 0;
    for (size_t i = 0; i < count; i++) {
        any |= touches(point, others[i]);
    }
    return any;
}

static inline void scatter_rocks(game_Rock_spawn_handle spawn, uint32_t seed, uint32_t salt) {
    for (uint32_t k = 0; k < GAME_ROCKS; k++) {
        uint32_t r = mix(mix(seed, salt), k);
        game_Rock rock = {.position = {(int16_t)(r & MASK), (int16_t)(256 + (r >> 10 & 511))},
                          .velocity = {(int16_t)((int)(r >> 19 & 7) - 4), (int16_t)(-1 - (int)(r >> 22 & 7))},
                          .identity = {(uint8_t)k}};
        game_Rock_queue_spawn(spawn, &rock);
    }
}

#endif
