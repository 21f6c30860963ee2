#include "game/systems/act.h"

#include "weft_transform_live.h"

static inline void game_act(const game_act_ctx *ctx) {
    game_Script *script = ctx->res.script;
    weft_entity who = script->who;
    weft_transform_Transform2D *transform = weft_transform_Transform2D_store_pointer(ctx->store.transform2d, who);
    if (script->act == GAME_ACT_SLIDE) {
        transform->position.x += 4;
    } else if (script->act == GAME_ACT_TELEPORT) {
        weft_teleport_2d(transform, weft_transform_World2D_store_pointer(ctx->store.world2d, who), weft_vec2(100, 0));
    } else if (script->act == GAME_ACT_TELEPORT_BY_SMOOTH) {
        transform->position.x = 100;
        weft_transform_Smooth2D_store_pointer(ctx->store.smooth2d, who)->continuous = false;
    } else if (script->act == GAME_ACT_FLIP) {
        transform->scale.x = -transform->scale.x;
    } else if (script->act == GAME_ACT_CLONE) {
        script->other = weft_queue_clone(ctx->clone, who);
    } else if (script->act == GAME_ACT_REPARENT) {
        weft_queue_set_parent(ctx->reparent, who, script->other);
    } else if (script->act == GAME_ACT_REPARENT_IN_PLACE) {
        weft_queue_reparent_in_place(ctx->call, who, script->other);
    }
    script->act = GAME_ACT_NOTHING;
}
