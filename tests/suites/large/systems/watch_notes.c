#include "game/systems/watch_notes.h"

static inline void game_watch_notes(const game_watch_notes_ctx *ctx) {
    ctx->res.calls->notes++;
}
