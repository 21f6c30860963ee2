#include "game/systems/die.h"

static inline void game_die(const game_die_ctx *ctx, game_die_row row) {
    if (row.energy->value == 0) {
        weft_queue_destroy(ctx->destroy, row.entity);
    }
}
