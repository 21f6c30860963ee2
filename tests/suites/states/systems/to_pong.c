#include "game/systems/to_pong.h"

#include "../script.h"

static inline void game_to_pong(const game_to_pong_ctx *ctx) {
    game_Ball_enter(ctx->world, GAME_BALL_PONG);
    note("%s", game_Ball_name(game_Ball_get(ctx->world)));
    if (script.direct) {
        script.direct(ctx->world);
    }
}
