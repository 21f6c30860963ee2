#include "game/systems/at_cleanup.h"

#include "journal.h"

static inline void game_at_cleanup(const game_at_cleanup_ctx *ctx) {
    (void)ctx;
    note("cleanup");
}
