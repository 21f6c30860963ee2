#include "game/systems/at_pre_cleanup.h"

#include "journal.h"

static inline void game_at_pre_cleanup(const game_at_pre_cleanup_ctx *ctx) {
    (void)ctx;
    note("pre_cleanup");
}
