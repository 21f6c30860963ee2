#include "game/systems/Diary_on_insert.h"

static inline void game_Diary_on_insert(const game_Diary_on_insert_ctx *ctx, game_Diary *value) {
    (void)value;
    weft_queue_create(ctx->create);
}
