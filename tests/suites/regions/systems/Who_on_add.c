#include "game/systems/Who_on_add.h"

void game_Who_on_add(const game_Who_on_add_ctx *ctx, weft_entity entity, game_Who *who) {
    (void)entity, (void)who;
    ctx->res.life->added++;
}
