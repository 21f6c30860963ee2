#include "game/systems/summon.h"

static inline void game_summon(const game_summon_ctx *ctx) {
    game_Order *order = ctx->res.order;
    if (order->kind.length != 0) {
        order->spawned = weft_queue_spawn_template(ctx->spawn_template, order->kind.text);
    }
}
