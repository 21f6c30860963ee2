#include "flock/systems/fly.h"

static inline float wrapped(float place, float size) {
    return place - size * (float)((2 * place >= size) - (2 * place < -size));
}

static inline void flock_fly(const flock_fly_ctx *ctx, flock_fly_row row) {
    row.position->at.x = wrapped(row.position->at.x + row.velocity->x * ctx->time.dt, ctx->res.sky->size.x);
    row.position->at.y = wrapped(row.position->at.y + row.velocity->y * ctx->time.dt, ctx->res.sky->size.y);
}
