#include "game/systems/meet_at_home.h"

#include "witness.h"

static inline void game_meet_at_home(const game_meet_at_home_ctx *ctx) {
    (void)ctx;
    witness_sign();
    witness_meet();
}
