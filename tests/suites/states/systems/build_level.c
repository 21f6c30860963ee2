#include "game/systems/build_level.h"

#include "../script.h"

static inline void game_build_level(const game_build_level_ctx *ctx) {
    note("build");
    game_Wolf_queue_spawn_many(ctx->spawn.wolf, NULL, 3, NULL);
}
