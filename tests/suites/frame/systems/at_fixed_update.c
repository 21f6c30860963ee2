#include "game/systems/at_fixed_update.h"

#include "journal.h"

static inline void game_at_fixed_update(const game_at_fixed_update_ctx *ctx) {
    (void)ctx;
    note("fixed_update");
}
