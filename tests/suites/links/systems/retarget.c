#include "game/systems/retarget.h"

#include "script.h"

static inline void game_retarget(const game_retarget_ctx *ctx, game_retarget_row row) {
    row.target->who = the_script.new_target;
    row.target->seen = (uint32_t)game_attackers_lookup(ctx->index.attackers, the_script.hunted).count;
}
