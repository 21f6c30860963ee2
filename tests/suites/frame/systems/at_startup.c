#include "game/systems/at_startup.h"

#include "journal.h"

static inline void game_at_startup(const game_at_startup_ctx *ctx) {
    (void)ctx;
    note("startup");
}
