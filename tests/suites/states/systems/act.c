#include "game/systems/act.h"

#include "../script.h"

static inline void game_act(const game_act_ctx *ctx) {
    if (ctx->time.tick == script.tick) {
        FOLLOW_ORDERS(ctx);
    }
}
