#include "game/systems/copy_all.h"

static inline void game_copy_all(const game_copy_all_ctx *ctx) {
    WEFT_EACH(game_copy_all_sprites, row, ctx) {
        game_Figure_queue_spawn(ctx->spawn.figure, &(game_Figure){.sprite = *row.sprite});
    }
}
