#include "colony/systems/jostle.h"

#include "weft_math_plane.h"

static const float ELBOW_ROOM = 0.7F;
static const float SHOVE = 1.2F; /* tiles a second: less than a walk, so that a crowd can be crossed */

/* The index shows everyone where they stood when the system began, so the order of the rows does not matter. */
static inline void colony_jostle(const colony_jostle_ctx *ctx, colony_jostle_row row) {
    weft_math_Vec2 away = {0, 0};
    WEFT_EACH_WITHIN(colony_living, other, ctx->index.living, ELBOW_ROOM, row.position->at.x, row.position->at.y) {
        away = weft_vec2_sub(away, weft_vec2(other.offset[0], other.offset[1]));
    }
    row.position->at = weft_vec2_add_scaled(row.position->at, weft_vec2_normalize(away), SHOVE * ctx->time.dt);
}
