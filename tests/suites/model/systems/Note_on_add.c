#include "game/systems/Note_on_add.h"

#include "scenario.h"

static inline void game_Note_on_add(const game_Note_on_add_ctx *ctx, weft_entity entity, game_Note *value) {
    (void)ctx;
    checksum_add(&the_scenario.observed[HOOK_ADD], entity, value->number);
}
