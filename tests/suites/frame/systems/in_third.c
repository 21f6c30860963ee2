#include "game/systems/in_third.h"

#include "journal.h"

static inline void game_in_third(const game_in_third_ctx *ctx) {
    (void)ctx;
    note("in_third");
}
