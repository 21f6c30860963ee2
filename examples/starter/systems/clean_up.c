#include "game/systems/clean_up.h"

static inline void game_clean_up(const game_clean_up_ctx *ctx, game_clean_up_row row) {
    if (row.health->points <= 0) {
        game_Slain_emit(ctx->emit.slain, (game_Slain){.who = row.entity});
        weft_queue_destroy(ctx->destroy, row.entity);
    }
}
