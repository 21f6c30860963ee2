#include "game/systems/copy_screen.h"

static inline void game_copy_screen(const game_copy_screen_ctx *ctx) {
    ctx->res.seen->screen = ctx->main.state.screen;
}
