#include "game/systems/elder.h"

#include "journal.h"

static inline void game_elder(const game_elder_ctx *ctx) {
    (void)ctx;
    note("elder");
}
