#include "colony/systems/muster.h"

#include "weft_math_plane.h"

/* The posts spiral outwards like the seeds of a sunflower, so a squad of any size is round. */
static weft_math_Vec2 post_number(uint32_t n) {
    return weft_vec2_scale(weft_vec2_from_angle(137.5F * (float)n), 0.7F * sqrtf((float)n + 1));
}

static inline void colony_muster(const colony_muster_ctx *ctx, colony_muster_row row) {
    weft_math_Vec2 banner = colony_Position_lookup_pointer(ctx->lookup.position, row.entity)->at;
    for (weft_entity soldier = weft_first_child(ctx->entities, row.entity); !weft_entity_is_null(soldier);
         soldier = weft_next_sibling(ctx->entities, soldier)) {
        weft_math_Vec2 post = post_number(row.squad->mustered++);
        colony_Soldier_store(ctx->store.soldier, soldier, (colony_Soldier){post});
        colony_Position_store(ctx->store.position, soldier, (colony_Position){weft_vec2_add(banner, post)});
    }
    colony_Chronicle_raids_sum(ctx->sum.chronicle.raids, row.squad->side == COLONY_SIDE_RAIDERS);
}
