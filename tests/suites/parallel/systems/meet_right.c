#include "game/systems/meet_right.h"

#include "thread_log.h"

static inline void game_meet_right(const game_meet_right_ctx *ctx) {
    (void)ctx;
    thread_log_rendezvous();
}
