#include "colony/systems/grow_grass.h"

static inline void colony_grow_grass(const colony_grow_grass_ctx *ctx) {
    for (size_t y = 0; y < COLONY_ROWS; y++) {
        for (size_t x = 0; x < COLONY_COLUMNS; x++) {
            uint16_t *wear = &ctx->res.ground->wear[y][x];
            *wear = (uint16_t)(*wear * 15 / 16);
        }
    }
}
