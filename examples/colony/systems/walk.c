#include "colony/systems/walk.h"

#include "places.h"

static inline void colony_walk(const colony_walk_ctx *ctx, colony_walk_row row) {
    weft_math_Vec2 here = within_valley(row.position->at);
    weft_math_Vec2 goal = within_valley(row.walker->goal);
    if (distance(here, goal) < 0.25F) {
        row.walker->walked = 0;
        return;
    }
    size_t x = (size_t)(here.x * COLONY_CELLS_PER_TILE);
    size_t y = (size_t)(here.y * COLONY_CELLS_PER_TILE);
    bool on_path = ctx->res.ground->wear[y][x] >= COLONY_WORN;
    if (!on_path) {
        colony_Ground_wear_sum(ctx->sum.ground.wear, y, x, 3);
    }
    float stride = row.walker->speed * (on_path ? 1.3F : 1) * ctx->time.dt;
    row.position->at = step_towards(here, goal, stride);
    row.walker->walked += stride;
    row.look->mirrored = goal.x < here.x;
}
