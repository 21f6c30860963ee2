#include "game/systems/listen.h"

#include "journal.h"

static inline void game_listen(const game_listen_ctx *ctx) {
    static const char *const schedules[] = {"pre_update", "early", "update", "post_update"};
    note("%s:%zu%zu%zu", schedules[ctx->local->turn++ % 4], ctx->events.pong.count, ctx->events.by_phase.count,
         ctx->events.by_frame.count);
}
