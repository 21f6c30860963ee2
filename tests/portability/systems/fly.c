#include "hive/systems/fly.h"

static inline void hive_fly(const hive_fly_ctx *ctx, hive_fly_row row) {
    row.place->x += row.flight->x * ctx->time.dt;
    row.place->y += row.flight->y * ctx->time.dt;
}
