#include "game/systems/Chunks_on_load.h"

static inline void game_Chunks_on_load(const game_Chunks_on_load_ctx *ctx, game_Chunks *value) {
    (void)ctx;
    value->dirty[0]++;
}
