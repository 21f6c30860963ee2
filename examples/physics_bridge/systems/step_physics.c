#include "game/systems/step_physics.h"

static inline void game_step_physics(const game_step_physics_ctx *ctx) {
    engine_step(ctx->res.physics->engine, ctx->time.dt);
}
