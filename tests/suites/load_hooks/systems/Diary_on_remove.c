#include "game/systems/Diary_on_remove.h"

static inline void game_Diary_on_remove(const game_Diary_on_remove_ctx *ctx, const game_Diary *value) {
    (void)value;
    weft_queue_create(ctx->create);
}
