#include "game/systems/enter_play.h"

#include "journal.h"

static inline void game_enter_play(const game_enter_play_ctx *ctx) {
    (void)ctx;
    note("enter_play");
}
