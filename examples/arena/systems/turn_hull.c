#include "arena/systems/turn_hull.h"

#include "weft_math_plane.h"

static inline void arena_turn_hull(const arena_turn_hull_ctx *ctx, arena_turn_hull_row row) {
    weft_shooter_Aim2D aim;
    if (weft_shooter_Aim2D_lookup(ctx->lookup.aim2d, weft_parent(ctx->entities, row.entity), &aim)) {
        row.heading->target = weft_vec2_angle(aim.direction);
    }
}
