#include "game/systems/hurry.h"

#include "callback.h"

static inline void game_hurry(const game_hurry_ctx *ctx) {
    game_Spark_queue_spawn_many(ctx->spawn.spark, NULL, 100, NULL);
    fire_callback(AFTER_QUEUED_SPAWNS, ctx->world);
}
