#include "stages/systems/Score_on_insert.h"

static inline void stages_Score_on_insert(const stages_Score_on_insert_ctx *ctx, stages_Score *value) {
    value->points = ctx->state.screen == STAGES_SCREEN_PLAYING ? 100 : 0;
}
