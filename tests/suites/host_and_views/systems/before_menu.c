#include "game/systems/before_menu.h"

static inline void game_before_menu(const game_before_menu_ctx *ctx) {
    ctx->local->seen += (uint32_t)ctx->events.click.count;
}
