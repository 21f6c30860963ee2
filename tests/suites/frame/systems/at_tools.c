#include "game/systems/at_tools.h"

#include "journal.h"

static inline void game_at_tools(const game_at_tools_ctx *ctx) {
    (void)ctx;
    note("tools");
}
