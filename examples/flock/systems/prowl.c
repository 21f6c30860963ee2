#include "flock/systems/prowl.h"

#include "weft_math_random.h"

static inline void flock_prowl(const flock_prowl_ctx *ctx, flock_prowl_row row) {
    row.whim->turn = weft_clamp(row.whim->turn + weft_random_between(&row.whim->random, -12, 12), -70, 70);
    weft_math_Vec2 turned =
        weft_vec2_rotate(weft_vec2(row.velocity->x, row.velocity->y), row.whim->turn * ctx->time.dt);
    *row.velocity = (flock_Velocity){turned.x, turned.y};
}
