#include "game/systems/low.h"

#include "journal.h"

static inline void game_low(const game_low_ctx *ctx) {
    (void)ctx;
    note("low");
}
