#include "game/systems/Fuse_on_add.h"

static inline void game_Fuse_on_add(const game_Fuse_on_add_ctx *ctx, weft_entity entity) {
    (void)entity;
    game_Spark_queue_spawn_late(ctx->spawn_late.spark, NULL);
}
