#include "herd/systems/regrow.h"

#include "herd/Kind.h"

static inline void herd_regrow(const herd_regrow_ctx *ctx) {
    herd_Cell *cells = herd_Cell_list_edit(ctx->heap, &ctx->res.meadow->cells);
    uint32_t ripe = 0;
    for (size_t i = 0; cells && i < ctx->res.meadow->cells.count; i++) {
        uint8_t grazed = cells[i].first[HERD_KIND_PREY] != HERD_NOBODY ? HERD_REGROWTH : 0;
        cells[i] = (herd_Cell){{HERD_NOBODY, HERD_NOBODY}, cells[i].wait != 0 ? (uint8_t)(cells[i].wait - 1) : grazed};
        ripe += cells[i].wait == 0;
    }
    herd_Census_ripe_sum(ctx->sum.census.ripe, ripe);
}
