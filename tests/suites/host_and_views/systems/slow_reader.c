#include "game/systems/slow_reader.h"

static inline void game_slow_reader(const game_slow_reader_ctx *ctx) {
    ctx->local->seen += (uint32_t)ctx->events.click.count;
}
