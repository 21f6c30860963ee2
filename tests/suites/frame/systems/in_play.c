#include "game/systems/in_play.h"

#include "journal.h"

static inline void game_in_play(const game_in_play_ctx *ctx) {
    (void)ctx;
    note("in_play");
}
