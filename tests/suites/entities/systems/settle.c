#include "game/systems/settle.h"

#include "shared.h"

static inline void game_settle(const game_settle_ctx *ctx, game_settle_row row) {
    (void)ctx;
    row.padded->amount += 1;
    seen.settled++;
}
