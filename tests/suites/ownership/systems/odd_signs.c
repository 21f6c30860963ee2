#include "game/systems/odd_signs.h"

#include "script.h"

static inline void game_odd_signs(const game_odd_signs_ctx *ctx, game_odd_signs_row row) {
    if (the_script.sign) {
        the_script.sign(ctx->heap, row.entity, row.sign);
    }
}
