#include "game/systems/at_post_cleanup.h"

#include "journal.h"

static inline void game_at_post_cleanup(const game_at_post_cleanup_ctx *ctx) {
    (void)ctx;
    note("post_cleanup");
}
