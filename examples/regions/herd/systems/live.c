#include "herd/systems/live.h"

#include "cells.h"

static inline void herd_live(const herd_live_ctx *ctx, herd_live_row row) {
    const herd_Plot *plot = ctx->res.plot;
    const herd_Cell *cell = &ctx->res.meadow->cells.items[cell_in_meadow(*row.place, plot)];
    herd_Kind kind = row.identity->kind;
    bool is_prey = kind == HERD_KIND_PREY;
    bool is_first = cell->first[kind] == row.identity->number;
    bool meets = is_first && cell->first[!kind] != HERD_NOBODY;
    bool eats = is_prey ? is_first && cell->wait == 0 : meets;
    int energy = row.energy->value - 1 + (!eats ? 0 : is_prey ? HERD_GRASS_GAIN : HERD_PREY_GAIN);
    if (energy <= 0 || (is_prey && meets)) {
        weft_queue_destroy(ctx->destroy, row.entity);
    } else if (eats && energy >= HERD_BREEDING) {
        uint32_t cells = plot->world_side * plot->world_side;
        uint32_t number = ((uint32_t)ctx->time.tick + 1) * cells + cell_in_world(*row.place, plot);
        herd_Animal newborn = {{number, kind}, *row.place, {(int16_t)(energy / 2)}};
        herd_Animal_queue_spawn_late(ctx->spawn_late.animal, &newborn);
        energy -= newborn.energy.value;
    }
    row.energy->value = (int16_t)energy;
}
