#include "game/systems/meet_left.h"

#include "witness.h"

static inline void game_meet_left(const game_meet_left_ctx *ctx) {
    (void)ctx;
    witness_meet();
}
