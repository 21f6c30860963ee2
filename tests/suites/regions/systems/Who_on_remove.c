#include "game/systems/Who_on_remove.h"

void game_Who_on_remove(const game_Who_on_remove_ctx *ctx, weft_entity entity, const game_Who *who) {
    (void)entity, (void)who;
    ctx->res.life->removed++;
}
