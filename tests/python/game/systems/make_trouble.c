#include "game/systems/make_trouble.h"
#include "game.h"

static inline void game_make_trouble(const game_make_trouble_ctx *ctx) {
    const game_Trouble *trouble = game_Trouble_read(ctx->world);
    if (trouble->mistake) {
        weft_update(ctx->world, 0);
    }
    if (trouble->exit_at == ctx->time.frame + 1) {
        weft_request_exit(ctx->world, 7);
    }
}
