#include "game/systems/Boss_on_insert.h"

#include "shared.h"

static inline void game_Boss_on_insert(const game_Boss_on_insert_ctx *ctx, game_Boss *value) {
    (void)ctx;
    write_journal("insert", (int)value->name.length);
}
