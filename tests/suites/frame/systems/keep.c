#include "game/systems/keep.h"

static inline void game_keep(const game_keep_ctx *ctx) {
    game_Kept_emit(ctx->emit.kept, (game_Kept){ctx->res.script->next++});
}
