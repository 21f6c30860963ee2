#include "game/systems/launch.h"
#include "rules.h"

static inline void game_launch(const game_launch_ctx *ctx) {
    game_Ship_queue_spawn(ctx->spawn.ship, &(game_Ship){.position = {START, 0}, .pilot = {.rocks = GAME_ROCKS}});
    scatter_rocks(ctx->spawn.rock, ctx->res.seed->value, 0);
}
