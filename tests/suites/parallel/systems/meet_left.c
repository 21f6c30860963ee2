#include "game/systems/meet_left.h"

#include "thread_log.h"

static inline void game_meet_left(const game_meet_left_ctx *ctx) {
    (void)ctx;
    thread_log_rendezvous();
}
