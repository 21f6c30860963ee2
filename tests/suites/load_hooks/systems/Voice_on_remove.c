#include "game/systems/Voice_on_remove.h"

static inline void game_Voice_on_remove(const game_Voice_on_remove_ctx *ctx, weft_entity entity,
                                        const game_Voice *value) {
    (void)entity;
    engine_free('v', value->object);
    game_Rang_emit(ctx->emit.rang);
    weft_queue_create(ctx->create);
}
