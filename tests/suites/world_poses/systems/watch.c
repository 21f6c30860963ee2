#include "game/systems/watch.h"

#include "watching.h"

static inline void game_watch(const game_watch_ctx *ctx) {
    count_wrong_poses(&ctx->watching, ctx->entities);
}
