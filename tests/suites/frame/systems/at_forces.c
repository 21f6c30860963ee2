#include "game/systems/at_forces.h"

#include "journal.h"

static inline void game_at_forces(const game_at_forces_ctx *ctx) {
    (void)ctx;
    note("forces");
}
