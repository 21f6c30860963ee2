#include "game/systems/direct.h"

static inline void game_direct(const game_direct_ctx *ctx) {
    game_Script_resource(ctx->world)->made = game_Unit_spawn(ctx->world, NULL);
    game_Script_resource(ctx->world)->answer = weft_future_ready(ctx->tasks, (weft_future){0});
}
