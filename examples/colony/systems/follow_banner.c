#include "colony/systems/follow_banner.h"

#include "weft_math_plane.h"

static inline void colony_follow_banner(const colony_follow_banner_ctx *ctx, colony_follow_banner_row row) {
    weft_entity banner = weft_parent(ctx->entities, row.entity);
    const colony_Position *position = colony_Position_lookup_pointer(ctx->lookup.position, banner);
    row.walker->goal = position ? weft_vec2_add(position->at, row.soldier->post) : row.position->at;
    colony_Squad_soldiers_sum(ctx->sum.squad.soldiers, banner, 1);
    colony_Squad_pace_min(ctx->min.squad.pace, banner, row.walker->speed);
}
