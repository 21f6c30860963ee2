#include "game/systems/alone.h"

#include "script.h"

static inline void game_alone(const game_alone_ctx *ctx) {
    (void)ctx;
    if (the_script.alone) {
        the_script.alone();
    }
}
