#include "game/systems/reflect.h"

static inline void game_reflect(const game_reflect_ctx *ctx) {
    *ctx->res.tally = *ctx->main.res.tally;
}
