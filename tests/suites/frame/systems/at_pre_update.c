#include "game/systems/at_pre_update.h"

#include "journal.h"

static inline void game_at_pre_update(const game_at_pre_update_ctx *ctx) {
    (void)ctx;
    note("pre_update");
}
