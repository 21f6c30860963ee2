#include "game/systems/early.h"

static inline void game_early(const game_early_ctx *ctx) {
    game_Spark_queue_spawn(ctx->spawn.spark, &(game_Spark){.glow.id = UINT32_MAX});
}
