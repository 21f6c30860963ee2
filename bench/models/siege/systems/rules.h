/* The model's random choices. */
#ifndef SIEGE_RULES_H
#define SIEGE_RULES_H

#include "game/Unit.h"

static inline uint32_t mix(uint32_t a, uint32_t b) {
    uint32_t h = a * 0x9E3779B1U + b * 0x85EBCA77U + 1;
    h = (h ^ h >> 16) * 0x7FEB352DU;
    h = (h ^ h >> 15) * 0x846CA68BU;
    return h ^ h >> 16;
}

/* One of `count`, for the unit with this number. */
static inline uint32_t pick(uint32_t number, uint32_t salt, uint32_t count) {
    return (uint32_t)((uint64_t)mix(number, salt) * count >> 32);
}

static inline game_Unit raised(uint32_t number, uint32_t salt, weft_entity leader) {
    return (game_Unit){.identity = {number}, .health = {100 + (int32_t)(mix(number, salt) % 100)}, .member = {leader}};
}

#endif
