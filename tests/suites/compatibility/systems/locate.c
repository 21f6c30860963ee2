#include "game/systems/locate.h"
#include "weft_transform_parents.h"

static inline void game_locate(const game_locate_ctx *ctx) {
    game_Script *script = ctx->res.script;
    weft_transform_World2D flat;
    weft_transform_World3D solid;
    if (weft_parent_world_2d(ctx->entities, ctx->lookup.world2d, script->target, &flat) &&
        weft_parent_world_3d(ctx->entities, ctx->lookup.world3d, script->target, &solid)) {
        script->answer = (int64_t)(flat.pose.rotation + solid.matrix.m[0]);
    }
}
