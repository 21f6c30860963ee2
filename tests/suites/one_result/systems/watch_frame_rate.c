#include "game/systems/watch_frame_rate.h"

void game_watch_frame_rate(const game_watch_frame_rate_ctx *ctx) {
    ctx->res.seen->frame_rates++;
}
