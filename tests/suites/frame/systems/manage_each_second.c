#include "game/systems/manage_each_second.h"

#include "journal.h"

static inline void game_manage_each_second(const game_manage_each_second_ctx *ctx) {
    note("managed(%g)", (double)ctx->time.dt);
}
