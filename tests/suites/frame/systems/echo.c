#include "game/systems/echo.h"

#include "journal.h"

static inline void game_echo(const game_echo_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.line.count; i++) {
        weft_string text = ctx->events.line.items[i].text;
        note("%s", text.text);
        if (text.length > 1) {
            game_Line_emit(ctx->emit.line, (game_Line){weft_string_of(text.text + 1)});
        }
    }
}
