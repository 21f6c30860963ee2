#include "game/systems/meet_at_home.h"

#include "thread_log.h"

static inline void game_meet_at_home(const game_meet_at_home_ctx *ctx) {
    (void)ctx;
    thread_log_record();
    thread_log_rendezvous();
}
