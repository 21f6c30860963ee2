#include "stages/systems/in_play.h"

static inline bool stages_in_play(const stages_in_play_ctx *ctx) {
    return ctx->state.screen == STAGES_SCREEN_PLAYING;
}
