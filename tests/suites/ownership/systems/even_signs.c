#include "game/systems/even_signs.h"

#include "script.h"

static inline void game_even_signs(const game_even_signs_ctx *ctx, game_even_signs_row row) {
    if (the_script.sign) {
        the_script.sign(ctx->heap, row.entity, row.sign);
    }
}
