#include "game/systems/turn_over.h"
#include "support/test.h"

static void note_first(const game_turn_over_ctx *ctx) {
    game_turn_over_cards_row first;
    if (game_turn_over_cards_first(ctx, &first)) {
        game_i32_list16_push(&ctx->res.seen->ids, FIELD(first.card, id));
    }
}

static inline void game_turn_over(const game_turn_over_ctx *ctx) {
    note_first(ctx);
    WEFT_EACH(game_turn_over_cards, row, ctx) {
        FIELD(row.card, id) = -FIELD(row.card, id);
    }
    note_first(ctx);
    game_turn_over_cards_sort(ctx);
    note_first(ctx);
}
