#include "game/systems/stranger.h"

#include "journal.h"

static inline void game_stranger(const game_stranger_ctx *ctx) {
    (void)ctx;
    note("stranger");
}
