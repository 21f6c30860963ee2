#include "game/systems/pong.h"

static inline void game_pong(const game_pong_ctx *ctx) {
    game_Pong_emit(ctx->emit.pong, (game_Pong){ctx->res.script->next++});
    game_Guard_queue_spawn(ctx->spawn.guard, NULL);
}
