#include "game/systems/Echo_on_add.h"

static inline void game_Echo_on_add(const game_Echo_on_add_ctx *ctx, weft_entity entity) {
    game_Echo_queue_remove(ctx->remove.echo, entity);
    game_Echo_queue_add(ctx->add.echo, entity);
}
