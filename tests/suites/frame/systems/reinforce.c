#include "game/systems/reinforce.h"

#include "journal.h"

static inline void game_reinforce(const game_reinforce_ctx *ctx) {
    note("%d", ctx->barracks.roster.strength);
    game_Guard_queue_spawn(ctx->barracks.spawn.guard, &(game_Guard){.shield = {7}});
}
