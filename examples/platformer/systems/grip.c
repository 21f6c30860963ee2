#include "platformer/systems/grip.h"

#include "weft_math_scalar.h"

static inline void platformer_grip(const platformer_grip_ctx *ctx, platformer_grip_row row) {
    platformer_Footing *footing = row.footing;
    const weft_motion_Velocity2D *ground =
        weft_motion_Velocity2D_lookup_pointer(ctx->lookup.velocity2d, footing->ground);
    float wanted = footing->pace + (ground ? ground->linear.x : 0);
    float most = footing->grip * ctx->time.dt;
    row.velocity2d->linear.x += weft_clamp(wanted - row.velocity2d->linear.x, -most, most);
    footing->ground = weft_entity_null(); /* until this step's collisions say otherwise */
    footing->airborne += ctx->time.dt;
}
