#include "game/systems/at_post_update.h"

#include "journal.h"

static inline void game_at_post_update(const game_at_post_update_ctx *ctx) {
    (void)ctx;
    note("post_update");
}
