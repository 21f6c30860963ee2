#include "game/systems/Torch_on_remove.h"

static inline void game_Torch_on_remove(const game_Torch_on_remove_ctx *ctx, weft_entity entity,
                                        const game_Torch *value) {
    (void)entity;
    game_Cry_emit(ctx->emit.cry, (game_Cry){value->fuel});
    game_Spark_queue_spawn(ctx->spawn.spark, NULL);
}
