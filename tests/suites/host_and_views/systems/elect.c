#include "game/systems/elect.h"

static inline void game_elect(const game_elect_ctx *ctx) {
    game_Boss_queue_insert_if_absent(ctx->insert.boss, (game_Boss){weft_string_of("first")});
    game_Boss_queue_insert_if_absent(ctx->insert.boss, (game_Boss){weft_string_of("second")});
}
