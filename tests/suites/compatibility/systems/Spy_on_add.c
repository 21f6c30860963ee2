#include "game/systems/Spy_on_add.h"

static inline void game_Spy_on_add(const game_Spy_on_add_ctx *ctx, weft_entity entity, game_Spy *value) {
    game_Health health;
    if (game_Health_lookup(ctx->lookup.health, entity, &health)) {
        value->id += health.points;
    }
    game_Enemy_queue_add(ctx->add.enemy, entity);
    game_Alarm_emit(ctx->emit.alarm);
    weft_string_append(ctx->heap, &ctx->res.log->text, "add ");
}
