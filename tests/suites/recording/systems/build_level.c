#include "game/systems/build_level.h"

static inline void game_build_level(const game_build_level_ctx *ctx) {
    game_Wolf_queue_spawn(ctx->spawn.wolf, NULL);
    ctx->res.tally->levels++;
}
