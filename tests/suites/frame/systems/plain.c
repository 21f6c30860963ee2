#include "game/systems/plain.h"

#include "journal.h"

static inline void game_plain(const game_plain_ctx *ctx) {
    (void)ctx;
    note("plain");
}
