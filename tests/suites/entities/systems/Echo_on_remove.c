#include "game/systems/Echo_on_remove.h"

static inline void game_Echo_on_remove(const game_Echo_on_remove_ctx *ctx, weft_entity entity) {
    game_Echo_queue_add(ctx->add.echo, entity);
}
