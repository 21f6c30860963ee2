#include "game/systems/ping.h"

static inline void game_ping(const game_ping_ctx *ctx) {
    game_Script *script = ctx->res.script;
    for (int i = 0; i < script->burst; i++, script->next++) {
        game_Ping_emit(ctx->emit.ping, (game_Ping){script->next});
        game_Scarce_emit(ctx->emit.scarce, (game_Scarce){script->next});
    }
    if (script->burst == 1) {
        game_Guard_queue_spawn(ctx->spawn.guard, NULL);
    }
}
