#include "flock/systems/steer.h"

#include "weft_math_plane.h"

/* The mean pull of a bird's neighbours, itself included. Each lane keeps sums of its own, since a compiler may not
 * reorder float additions to vectorise a single sum. Offsets are zero in the lanes that hold no neighbour. */
static inline weft_math_Vec2 pull_of_mates(const flock_steer_ctx *ctx, weft_math_Vec2 here, weft_math_Vec2 velocity) {
    const flock_Temper temper = *ctx->res.temper;
    float x[WEFT_LANES] = {0};
    float y[WEFT_LANES] = {0};
    float seen[WEFT_LANES] = {0};
    WEFT_EACH_BATCH_WITHIN(flock_mates, mates, ctx->index.mates, FLOCK_SIGHT, here.x, here.y) {
        WEFT_EACH_LANE(i) {
            float counts = (float)mates.within[i];
            float attraction = temper.cohesion - temper.separation / (mates.distance2[i] + 0.02F);
            x[i] += attraction * mates.offset[0][i] + counts * temper.alignment * mates.velocity.x[i];
            y[i] += attraction * mates.offset[1][i] + counts * temper.alignment * mates.velocity.y[i];
            seen[i] += counts;
        }
    }
    weft_math_Vec2 sum = {0};
    float count = 0;
    for (int i = 0; i < WEFT_LANES / 2; i++) {
        sum.x += x[i] + x[i + WEFT_LANES / 2];
        sum.y += y[i] + y[i + WEFT_LANES / 2];
        count += seen[i] + seen[i + WEFT_LANES / 2];
    }
    return weft_vec2_add_scaled(weft_vec2_scale(sum, 1 / weft_max(count, 1)), velocity, -temper.alignment);
}

static inline void flock_steer(const flock_steer_ctx *ctx, flock_steer_row row) {
    const flock_Temper *temper = ctx->res.temper;
    weft_math_Vec2 here = row.position->at;
    weft_math_Vec2 velocity = weft_vec2(row.velocity->x, row.velocity->y);
    weft_math_Vec2 pull = pull_of_mates(ctx, here, velocity);
    WEFT_EACH_WITHIN(flock_threats, hawk, ctx->index.threats, FLOCK_TERROR, here.x, here.y) {
        weft_math_Vec2 towards = weft_vec2_normalize(weft_vec2(hawk.offset[0], hawk.offset[1]));
        pull = weft_vec2_add_scaled(pull, towards, temper->fear * (sqrtf(hawk.distance2) / FLOCK_TERROR - 1));
    }
    velocity = weft_vec2_add_scaled(velocity, pull, ctx->time.dt);
    weft_math_Vec2 cruising = weft_vec2_scale(weft_vec2_normalize(velocity), temper->cruise);
    velocity = weft_vec2_lerp(velocity, cruising, 3 * ctx->time.dt);
    *row.velocity = (flock_Velocity){velocity.x, velocity.y};
}
