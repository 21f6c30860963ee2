#include "game/systems/count_created.h"

static inline void game_count_created(const game_count_created_ctx *ctx) {
    ctx->res.tally->created += (uint32_t)ctx->events.created.count;
}
