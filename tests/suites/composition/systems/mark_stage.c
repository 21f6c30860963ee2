#include "game/systems/mark_stage.h"

static inline void game_mark_stage(const game_mark_stage_ctx *ctx) {
    ctx->res.picture->stages++;
}
