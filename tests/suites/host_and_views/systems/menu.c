#include "game/systems/menu.h"

static inline void game_menu(const game_menu_ctx *ctx) {
    ctx->local->seen += (uint32_t)ctx->events.click.count;
    ctx->local->by_param += (uint32_t)ctx->clicks.events.click.count;
    for (size_t i = 0; i < ctx->clicks.events.click.count; i++) {
        weft_string_set(ctx->heap, &ctx->local->last, ctx->clicks.events.click.items[i].on.text);
    }
}
