#include "game/systems/bury.h"

static inline void game_bury(const game_bury_ctx *ctx, game_bury_row row) {
    if (row.health->points <= 0) {
        weft_queue_destroy(ctx->destroy, row.entity);
    }
}
