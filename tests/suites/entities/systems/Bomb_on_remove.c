#include "game/systems/Bomb_on_remove.h"

#include "shared.h"

static inline void game_Bomb_on_remove(const game_Bomb_on_remove_ctx *ctx, weft_entity entity, const game_Bomb *value) {
    seen.bombs++;
    weft_queue_destroy(ctx->destroy, value->bystander);
    weft_queue_destroy(ctx->destroy, entity);
    for (int i = 0; i < value->shards; i++) {
        weft_queue_create(ctx->create);
    }
}
