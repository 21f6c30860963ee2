#include "game/systems/decorate.h"

#include "../script.h"

static inline void game_decorate(const game_decorate_ctx *ctx) {
    (void)ctx;
    note("decorate");
}
