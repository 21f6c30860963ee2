#include "game/systems/poison.h"

static inline void game_poison(const game_poison_ctx *ctx, game_poison_row row) {
    row.health->points -= row.health->points > 0;
    game_Hit_emit(ctx->emit.hit, (game_Hit){1});
}
