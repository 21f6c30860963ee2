#include "game/systems/meet_right.h"

#include "witness.h"

static inline void game_meet_right(const game_meet_right_ctx *ctx) {
    (void)ctx;
    witness_meet();
}
