#include "game/systems/Physics_on_load.h"

#include "bridge.h"

static inline void game_Physics_on_load(const game_Physics_on_load_ctx *ctx, game_Physics *value) {
    (void)ctx;
    open_space(value);
}
