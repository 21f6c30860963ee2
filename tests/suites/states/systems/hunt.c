#include "game/systems/hunt.h"

static inline void game_hunt(const game_hunt_ctx *ctx) {
    ctx->res.seen->turn = ++ctx->local->turn;
    ctx->res.seen->steps = ++ctx->stride.local->steps;
    ctx->res.seen->howls += (uint32_t)ctx->events.howl.count;
    WEFT_EACH(game_hunt_wolves, wolf, ctx) {
        *wolf.position.x += 1;
        ctx->res.score->points++;
    }
}
