#include "game/systems/held_back.h"

#include "journal.h"

static inline void game_held_back(const game_held_back_ctx *ctx) {
    (void)ctx;
    note("held_back");
}
