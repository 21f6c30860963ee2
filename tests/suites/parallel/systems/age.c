#include "game/systems/age.h"

static inline void game_age(const game_age_ctx *ctx, game_age_row row) {
    row.life->seed = row.life->seed * 1664525U + 1013904223U;
    row.life->frames -= row.poison ? row.poison->dose : 1;
    if (row.life->seed >> 27 == 0) {
        game_Hit_emit(ctx->emit.hit, (game_Hit){row.entity, weft_string_of("ouch")});
    }
    if (row.life->frames <= 0) {
        weft_queue_destroy(ctx->destroy, row.entity);
    }
}
