#include "game/systems/build_tanks.h"

static inline void game_build_tanks(const game_build_tanks_ctx *ctx) {
    game_Tank_queue_spawn(ctx->spawn.tank, NULL);
    ctx->res.order->spawned = game_Tank_queue_spawn(ctx->spawn.tank, &(game_Tank){.health.points = 77});
}
