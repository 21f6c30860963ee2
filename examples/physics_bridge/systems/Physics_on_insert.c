#include "game/systems/Physics_on_insert.h"

#include "bridge.h"

static inline void game_Physics_on_insert(const game_Physics_on_insert_ctx *ctx, game_Physics *value) {
    (void)ctx;
    open_space(value);
}
