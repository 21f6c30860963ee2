#include "game/systems/watch_again.h"

#include "watching.h"

static inline void game_watch_again(const game_watch_again_ctx *ctx) {
    count_wrong_poses(&ctx->watching, ctx->entities);
}
