#include "game/systems/past_level_one.h"

#include "journal.h"

static inline void game_past_level_one(const game_past_level_one_ctx *ctx) {
    (void)ctx;
    note("past_level_one");
}
