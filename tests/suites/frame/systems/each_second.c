#include "game/systems/each_second.h"

#include "journal.h"

static inline void game_each_second(const game_each_second_ctx *ctx) {
    note("%g", (double)ctx->time.dt);
}
