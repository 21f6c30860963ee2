#include "game/systems/launch.h"

static inline void game_launch(const game_launch_ctx *ctx) {
    for (; ctx->local->next_at < ctx->res.clock->seconds; ctx->local->next_at += 1.0 / 3) {
        game_Goblin goblin = game_Goblin_default();
        goblin.velocity.x = (float)(3 + ctx->res.statistics->launched % 7);
        game_Goblin_queue_spawn(ctx->spawn.goblin, &goblin);
        ctx->res.statistics->launched++;
    }
}
