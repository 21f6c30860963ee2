#include "game/systems/watch_level.h"

#include "watching.h"

static inline void game_watch_level(const game_watch_level_ctx *ctx) {
    count_wrong_poses(&ctx->watching, ctx->entities);
}
