#include "game/systems/hunted.h"

#include "script.h"

bool game_hunted(const game_hunted_ctx *ctx) {
    return game_attackers_lookup(ctx->index.attackers, the_script.hunted).count != 0;
}
