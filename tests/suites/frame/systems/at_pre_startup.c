#include "game/systems/at_pre_startup.h"

#include "journal.h"

static inline void game_at_pre_startup(const game_at_pre_startup_ctx *ctx) {
    (void)ctx;
    note("pre_startup");
}
