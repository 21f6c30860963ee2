#include "game/systems/begin.h"

#include "../script.h"

static inline void game_begin(const game_begin_ctx *ctx) {
    if (script.at_startup) {
        FOLLOW_ORDERS(ctx);
        script_reset();
    }
}
