#include "game/systems/in_second.h"

#include "journal.h"

static inline void game_in_second(const game_in_second_ctx *ctx) {
    (void)ctx;
    note("in_second");
}
