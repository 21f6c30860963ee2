#include "game/systems/with_boss.h"

#include "journal.h"

static inline void game_with_boss(const game_with_boss_ctx *ctx) {
    (void)ctx;
    note("with_boss");
}
