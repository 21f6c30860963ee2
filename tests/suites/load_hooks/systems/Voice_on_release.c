#include "game/systems/Voice_on_release.h"

static inline void game_Voice_on_release(const game_Voice_on_release_ctx *ctx, weft_entity entity,
                                         const game_Voice *value) {
    (void)ctx;
    (void)entity, (void)value;
    engine_note('r');
}
