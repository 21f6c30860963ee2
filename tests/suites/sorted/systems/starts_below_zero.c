#include "game/systems/starts_below_zero.h"
#include "support/test.h"

static inline bool game_starts_below_zero(const game_starts_below_zero_ctx *ctx) {
    game_starts_below_zero_cards_row first;
    return game_starts_below_zero_cards_first(ctx, &first) && FIELD(first.card, id) < 0;
}
