#include "game/systems/watch_home.h"

static inline void game_watch_home(const game_watch_home_ctx *ctx) {
    ctx->res.calls->home++;
}
