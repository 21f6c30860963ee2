#include "weft_collision/systems/confine_swept.h"

#include "weft_collision_edges.h"

static inline void weft_collision_confine_swept(const weft_collision_confine_swept_ctx *ctx,
                                                weft_collision_confine_swept_row row) {
    if (weft_collision_lets_out(row.confined->edge)) {
        weft_collision_confined_box c = {.entity = row.entity, .transform = row.transform2d, .placed = row.world2d};
        weft_collision_locate(&c, row.collider, ctx->entities, ctx->lookup.transform2d);
        weft_collision_let_out(&c, row.confined->edge, ctx->res.level->bounds, ctx->destroy);
    }
}
