#include "arena/systems/hunt.h"

#include "weft_math_plane.h"

static inline void arena_hunt(const arena_hunt_ctx *ctx, arena_hunt_row row) {
    arena_hunt_ships_row ship;
    bool found = arena_hunt_ships_first(ctx, &ship);
    weft_math_Vec2 gap =
        weft_vec2_sub(found ? ship.world2d->pose.position : weft_vec2(0, 0), row.world2d->pose.position);
    weft_math_Vec2 toward = weft_vec2_normalize(gap);

    bool circles = weft_vec2_length(gap) < (found ? row.hunter->keep_away : 8);
    *row.direction = (weft_motion_Direction){circles ? weft_vec2_rotate(toward, 105) : toward, 1};
    if (row.aim2d && row.shoot) {
        row.aim2d->direction = toward;
        row.shoot->intensity = found ? 1 : 0;
    }
}
