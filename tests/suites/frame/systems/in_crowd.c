#include "game/systems/in_crowd.h"

#include "journal.h"

static inline void game_in_crowd(const game_in_crowd_ctx *ctx) {
    (void)ctx;
    note("in_crowd");
}
