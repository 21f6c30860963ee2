#include "stages/systems/extract_screen.h"

static inline void stages_extract_screen(const stages_extract_screen_ctx *ctx) {
    ctx->res.score->points = ctx->main.state.screen != ctx->stage.state.screen;
}
