#include "game/systems/with_each_second.h"

#include "journal.h"

static inline void game_with_each_second(const game_with_each_second_ctx *ctx) {
    note("child(%g,%zu)", (double)ctx->time.dt, ctx->events.ping.count);
}
