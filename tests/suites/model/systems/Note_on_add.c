#include "game/systems/Note_on_add.h"

#include "script.h"

static inline void game_Note_on_add(const game_Note_on_add_ctx *ctx, weft_entity entity, game_Note *value) {
    (void)ctx;
    tally_add(&the_script.reports[HOOKED_ADD], entity, value->number);
}
