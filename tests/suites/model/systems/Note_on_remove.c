#include "game/systems/Note_on_remove.h"

#include "scenario.h"

static inline void game_Note_on_remove(const game_Note_on_remove_ctx *ctx, weft_entity entity, const game_Note *value) {
    (void)ctx;
    checksum_add(&the_scenario.observed[HOOK_REMOVE], entity, value->number);
}
