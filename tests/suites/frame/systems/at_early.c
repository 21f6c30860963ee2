#include "game/systems/at_early.h"

#include "journal.h"

static inline void game_at_early(const game_at_early_ctx *ctx) {
    (void)ctx;
    note("early");
}
