#include "game/systems/film.h"

static inline void game_film(const game_film_ctx *ctx) {
    ctx->res.seen->own = ++ctx->local->runs;
    ctx->res.seen->direct = ctx->camera.frame;
    ctx->res.seen->nested = ctx->rig.camera.local->frames += 100;
}
