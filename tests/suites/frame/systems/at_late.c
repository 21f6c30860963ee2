#include "game/systems/at_late.h"

#include "journal.h"

static inline void game_at_late(const game_at_late_ctx *ctx) {
    (void)ctx;
    note("late");
}
