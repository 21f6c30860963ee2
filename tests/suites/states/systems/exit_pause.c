#include "game/systems/exit_pause.h"

#include "../script.h"

static inline void game_exit_pause(const game_exit_pause_ctx *ctx) {
    (void)ctx;
    note("-pause");
}
