#include "game/systems/announce.h"

static inline void game_announce(const game_announce_ctx *ctx) {
    if (!ctx->local->done) {
        game_Pong_emit_many(ctx->emit.pong, (game_Pong[]){{1}, {2}}, 2);
        game_ByPhase_emit(ctx->emit.by_phase);
        game_ByFrame_emit(ctx->emit.by_frame);
    }
    ctx->local->done = true;
}
