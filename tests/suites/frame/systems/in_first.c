#include "game/systems/in_first.h"

#include "journal.h"

static inline void game_in_first(const game_in_first_ctx *ctx) {
    (void)ctx;
    note("in_first");
}
