#include "game/systems/Boss_on_remove.h"

#include "shared.h"

static inline void game_Boss_on_remove(const game_Boss_on_remove_ctx *ctx, const game_Boss *value) {
    (void)ctx;
    write_journal("dismiss", (int)value->name.length);
}
