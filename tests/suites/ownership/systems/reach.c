#include "game/systems/reach.h"

#include "script.h"

static inline void game_reach(const game_reach_ctx *ctx) {
    if (the_script.reach) {
        the_script.reach(&(reach){ctx->heap, ctx->tasks, ctx->lookup.bag, ctx->store.bag, ctx->add.bag,
                                  ctx->lookup.score, ctx->store.score, ctx->store.fuel, ctx->res.shelf,
                                  &ctx->local->note, ctx->events.said, ctx->emit.said});
    }
}
