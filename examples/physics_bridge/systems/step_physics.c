#include "game/systems/step_physics.h"

static inline void game_step_physics(const game_step_physics_ctx *ctx) {
    cpSpaceSetGravity(ctx->res.physics->space, ctx->res.physics->gravity);
    cpSpaceStep(ctx->res.physics->space, (cpFloat)ctx->time.dt);
}
