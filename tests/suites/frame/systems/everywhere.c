#include "game/systems/everywhere.h"

#include "journal.h"

static inline void game_everywhere(const game_everywhere_ctx *ctx) {
    note("run%d", ++ctx->local->runs);
}
