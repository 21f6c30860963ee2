#include "game/systems/early_again.h"

static inline void game_early_again(const game_early_again_ctx *ctx) {
    game_Spark_queue_spawn(ctx->spawn.spark, &(game_Spark){.glow.id = UINT32_MAX});
}
