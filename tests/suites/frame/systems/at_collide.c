#include "game/systems/at_collide.h"

#include "journal.h"

static inline void game_at_collide(const game_at_collide_ctx *ctx) {
    (void)ctx;
    note("collide");
}
