/* What both kinds of animal do alike. */
#ifndef HERD_RULES_H
#define HERD_RULES_H

#include "game/Energy.h"
#include "game/Grid.h"
#include "game/Place.h"
#include "game/constants.h"

static inline uint32_t mix(uint32_t a, uint32_t b) {
    uint32_t h = a * 0x9E3779B1U + b * 0x85EBCA77U + 1;
    h = (h ^ h >> 16) * 0x7FEB352DU;
    h = (h ^ h >> 15) * 0x846CA68BU;
    return h ^ h >> 16;
}

static inline uint32_t cell_of(game_Place place, const game_Grid *grid) {
    return place.y * grid->side + place.x;
}

static inline uint16_t stroll(uint32_t from, uint32_t draw, uint32_t side) {
    uint32_t to = from + (draw * 3 >> 16) - 1;
    return (uint16_t)(to == side ? 0 : to > side ? side - 1 : to);
}

static inline game_Place wander(game_Place from, uint32_t draw, const game_Grid *grid) {
    return (game_Place){stroll(from.x, draw & 0xFFFF, grid->side), stroll(from.y, draw >> 16, grid->side)};
}

/* An animal that has just gained, and has enough, sets half aside for a newborn. CAUGHT takes more than any has. */
static inline game_Energy digested(game_Energy old, int16_t gain) {
    int16_t energy = (int16_t)(old.value - 1 + gain);
    int16_t gift = (int16_t)(gain > 0 && energy >= GAME_BREEDING ? energy / 2 : 0);
    return (game_Energy){(int16_t)(energy > 0 ? energy - gift : 0), gift};
}

static inline uint32_t newborn_number(game_Place place, const game_Grid *grid, uint64_t tick) {
    return ((uint32_t)tick + 1) * grid->side * grid->side + cell_of(place, grid);
}

#endif
