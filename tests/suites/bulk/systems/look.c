#include "game/systems/look.h"

static inline void game_look(const game_look_ctx *ctx) {
    (void)ctx;
}
