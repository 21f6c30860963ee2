#include "herd/systems/wander.h"

#include "mix.h"

static inline uint16_t strolled(uint32_t from, uint32_t draw, uint32_t side) {
    return (uint16_t)((from + side + (draw * 3 >> 16) - 1) % side);
}

static inline void herd_wander(const herd_wander_ctx *ctx, herd_wander_row row) {
    uint32_t draw = mix(row.identity->number, 2 * (uint32_t)ctx->time.tick + 4 + row.identity->kind);
    row.place->x = strolled(row.place->x, draw & 0xFFFF, ctx->res.plot->world_side);
    row.place->y = strolled(row.place->y, draw >> 16, ctx->res.plot->world_side);
}
