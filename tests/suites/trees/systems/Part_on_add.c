#include "game/systems/Part_on_add.h"

void game_Part_on_add(const game_Part_on_add_ctx *ctx, weft_entity entity, game_Part *value) {
    (void)entity;
    ctx->res.log->peer_at_add = value->peer;
}
