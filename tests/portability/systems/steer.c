#include "hive/systems/steer.h"

#include <math.h>

/* Products feed sums here, so that fused or widened arithmetic would give another result. */
static inline void hive_steer(const hive_steer_ctx *ctx, hive_steer_row row) {
    float distance = sqrtf(row.place->x * row.place->x + row.place->y * row.place->y + 0.1F);
    row.flight->x = row.flight->x * 0.99F - row.place->x / distance * 9 * ctx->time.dt;
    row.flight->y = row.flight->y * 0.99F - row.place->y / distance * 9 * ctx->time.dt;
    row.flight->energy = row.flight->energy * 0.999 - 0.003 * distance;
}
