#include "game/systems/crowded.h"

static inline bool game_crowded(const game_crowded_ctx *ctx) {
    return game_crowded_guards_count(ctx) >= 2;
}
