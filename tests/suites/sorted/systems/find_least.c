#include "game/systems/find_least.h"
#include "support/test.h"

static inline void game_find_least(const game_find_least_ctx *ctx, game_find_least_row row) {
    game_find_least_cards_row first;
    if (game_find_least_cards_sort(ctx) == WEFT_OK && game_find_least_cards_first(ctx, &first)) {
        row.least->id = FIELD(first.card, id);
    }
}
