#include "game/systems/frame_clock.h"

#include "journal.h"

static inline void game_frame_clock(const game_frame_clock_ctx *ctx) {
    weft_time time = ctx->time;
    note("frame(%g,%g,%g,%d,%d)", (double)time.dt, (double)time.alpha, time.elapsed, (int)time.frame, (int)time.tick);
}
