#include "game/systems/Physics_on_unload.h"

static inline void game_Physics_on_unload(const game_Physics_on_unload_ctx *ctx, const game_Physics *value) {
    (void)ctx;
    cpSpaceFree(value->space);
}
