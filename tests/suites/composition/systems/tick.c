#include "game/systems/tick.h"

#include "script.h"

static inline void game_tick(const game_tick_ctx *ctx) {
    (void)ctx;
    main_frames++;
}
