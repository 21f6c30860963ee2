#include "game/systems/at_update.h"

#include "journal.h"

static inline void game_at_update(const game_at_update_ctx *ctx) {
    (void)ctx;
    note("update");
}
