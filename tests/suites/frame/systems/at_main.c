#include "game/systems/at_main.h"

#include "journal.h"

static inline void game_at_main(const game_at_main_ctx *ctx) {
    (void)ctx;
    note("main");
}
