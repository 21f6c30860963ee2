#include "game/systems/leave_play.h"

#include "journal.h"

static inline void game_leave_play(const game_leave_play_ctx *ctx) {
    (void)ctx;
    note("leave_play");
}
