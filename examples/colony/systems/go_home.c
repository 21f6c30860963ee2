#include "colony/systems/go_home.h"

#include "places.h"

static inline void colony_go_home(const colony_go_home_ctx *ctx, colony_go_home_row row) {
    weft_math_Vec2 here = row.position->at;
    weft_math_Vec2 yard = yard_of(ctx->lookup.position, row.belongs->to, here);
    row.walker->goal = distance(here, yard) > 1.5F ? yard : here;
}
