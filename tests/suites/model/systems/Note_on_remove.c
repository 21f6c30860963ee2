#include "game/systems/Note_on_remove.h"

#include "script.h"

static inline void game_Note_on_remove(const game_Note_on_remove_ctx *ctx, weft_entity entity, const game_Note *value) {
    (void)ctx;
    tally_add(&the_script.reports[HOOKED_REMOVE], entity, value->number);
}
