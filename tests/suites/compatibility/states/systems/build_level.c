#include "stages/systems/build_level.h"

static inline void stages_build_level(const stages_build_level_ctx *ctx) {
    stages_Wolf_queue_spawn(ctx->spawn.wolf, NULL);
    stages_Screen_scope_handle scope = ctx->scope.screen;
    stages_Screen_queue_scope(scope, weft_queue_create(ctx->create), STAGES_SCREEN_PLAYING);
}
