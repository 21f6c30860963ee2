#include "game/systems/Doomed_on_add.h"

static inline void game_Doomed_on_add(const game_Doomed_on_add_ctx *ctx, weft_entity entity) {
    weft_queue_destroy(ctx->destroy, entity);
}
