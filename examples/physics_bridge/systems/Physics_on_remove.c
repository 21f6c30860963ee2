#include "game/systems/Physics_on_remove.h"

static inline void game_Physics_on_remove(const game_Physics_on_remove_ctx *ctx, const game_Physics *value) {
    (void)ctx;
    cpSpaceFree(value->space);
}
