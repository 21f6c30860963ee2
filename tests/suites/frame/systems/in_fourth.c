#include "game/systems/in_fourth.h"

#include "journal.h"

static inline void game_in_fourth(const game_in_fourth_ctx *ctx) {
    (void)ctx;
    note("in_fourth");
}
