#include "game/systems/at_phase_end.h"

#include "journal.h"

static inline void game_at_phase_end(const game_at_phase_end_ctx *ctx) {
    (void)ctx;
    note("phase_end");
}
