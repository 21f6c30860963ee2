#include "game/systems/after_menu.h"

static inline void game_after_menu(const game_after_menu_ctx *ctx) {
    ctx->local->seen += (uint32_t)ctx->events.click.count;
}
