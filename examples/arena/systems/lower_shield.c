#include "arena/systems/lower_shield.h"

static inline void arena_lower_shield(const arena_lower_shield_ctx *ctx, arena_lower_shield_row row) {
    row.shield->seconds -= ctx->time.dt;
    if (row.shield->seconds <= 0) {
        arena_Shield_queue_remove(ctx->remove.shield, row.entity);
        weft_collision_Collider_queue_enable(ctx->enable.collider, row.entity, true);
    }
}
