#include "game/systems/Music_on_insert.h"

static inline void game_Music_on_insert(const game_Music_on_insert_ctx *ctx, game_Music *value) {
    (void)ctx;
    value->object = engine_make('M');
}
