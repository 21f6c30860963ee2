#include "colony/systems/heal_or_fall.h"

#include "weft_math_scalar.h"

static const float HEALING_PER_SECOND = 0.25F;

static inline void colony_heal_or_fall(const colony_heal_or_fall_ctx *ctx, colony_heal_or_fall_row row) {
    colony_Health *health = row.health;
    if (health->wounds < health->most) {
        health->wounds = weft_max(0, health->wounds - HEALING_PER_SECOND * ctx->time.dt);
        health->flash = weft_max(0, health->flash - ctx->time.dt);
        return;
    }
    colony_Remains remains = colony_Remains_with(.position = *row.position);
    memcpy(remains.look.sprite, health->remains, sizeof remains.look.sprite);
    colony_Remains_queue_spawn_late(ctx->spawn_late.remains, &remains);
    colony_Chronicle_fallen_sum(ctx->sum.chronicle.fallen, (size_t)health->side, 1);
    weft_queue_destroy(ctx->destroy, row.entity);
}
