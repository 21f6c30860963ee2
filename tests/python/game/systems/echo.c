#include "game/systems/echo.h"

static inline void game_echo(const game_echo_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.howl.count; i++) {
        game_Echo_emit(ctx->emit.echo, (game_Echo){ctx->events.howl.items[i].volume / 2});
    }
}
