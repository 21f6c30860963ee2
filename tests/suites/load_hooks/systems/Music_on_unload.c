#include "game/systems/Music_on_unload.h"

static inline void game_Music_on_unload(const game_Music_on_unload_ctx *ctx, const game_Music *value) {
    (void)ctx;
    engine_free('m', value->object);
}
