#include "game/systems/high.h"

#include "journal.h"

static inline void game_high(const game_high_ctx *ctx) {
    (void)ctx;
    note("high");
}
