#include "before/systems/shoot.h"

static inline void before_shoot(const before_shoot_ctx *ctx) {
    ctx->camera.local->shots += 1;
    ctx->rig.camera.local->shots += 2;
}
