#include "game/systems/gather.h"

static inline void game_gather(const game_gather_ctx *ctx) {
    *ctx->res.switches = *ctx->main.res.switches;
    ctx->res.picture->sum = 0;
    WEFT_EACH(game_gather_sprites, row, ctx) {
        ctx->res.picture->sum += row.sprite->x;
    }
}
