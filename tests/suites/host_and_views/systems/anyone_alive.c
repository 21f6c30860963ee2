#include "game/systems/anyone_alive.h"

static inline bool game_anyone_alive(const game_anyone_alive_ctx *ctx) {
    return game_units_count(ctx->view) != 0;
}
