#include "game/systems/steer.h"
#include "rules.h"

/* A shot starts below the ship, since it flies before it can hit. */
static inline void game_steer(const game_steer_ctx *ctx, game_steer_row row) {
    row.position->x = (int16_t)((row.position->x + 8 * ctx->res.action->turn) & MASK);
    if (ctx->res.action->fire & (row.pilot->age % 4 == 0)) {
        game_Shot_queue_spawn(ctx->spawn.shot, &(game_Shot){.position = {row.position->x, -SHOT_SPEED}});
    }
}
