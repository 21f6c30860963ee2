#include "colony/systems/fly.h"

#include "places.h"

static const float SPEED = 12;

static inline void colony_fly(const colony_fly_ctx *ctx, colony_fly_row row) {
    weft_math_Vec2 target = place_of(ctx->lookup.position, row.missile->target, row.position->at);
    row.look->mirrored = target.x < row.position->at.x;
    row.position->at = step_towards(row.position->at, target, SPEED * ctx->time.dt);
    if (distance(row.position->at, target) < 0.1F) {
        colony_Health_wounds_sum(ctx->sum.health.wounds, row.missile->target, row.missile->damage);
        colony_Health_flash_max(ctx->max.health.flash, row.missile->target, 0.1F);
        weft_queue_destroy(ctx->destroy, row.entity);
    }
}
