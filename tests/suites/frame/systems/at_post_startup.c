#include "game/systems/at_post_startup.h"

#include "journal.h"

static inline void game_at_post_startup(const game_at_post_startup_ctx *ctx) {
    (void)ctx;
    note("post_startup");
}
