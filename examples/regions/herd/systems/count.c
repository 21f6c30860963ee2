#include "herd/systems/count.h"

static inline void herd_count(const herd_count_ctx *ctx, herd_count_row row) {
    herd_Census_animals_sum(ctx->sum.census.animals, row.identity->kind, 1);
    herd_Census_energy_sum(ctx->sum.census.energy, (uint32_t)row.energy->value);
}
