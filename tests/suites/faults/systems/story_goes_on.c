#include "game/systems/story_goes_on.h"

#include "callback.h"

static inline bool game_story_goes_on(const game_story_goes_on_ctx *ctx) {
    fire_callback(IN_CONDITION, NULL);
    return ctx->res.story->chapters.count < 100;
}
