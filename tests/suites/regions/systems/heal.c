#include "game/systems/heal.h"

static inline void game_heal(const game_heal_ctx *ctx, game_heal_row row) {
    if ((row.who->id + ctx->time.tick) % 3 == 0) {
        row.wound->taken = 0;
        row.wound->first = UINT64_MAX;
        row.wound->worst = -50;
    }
}
