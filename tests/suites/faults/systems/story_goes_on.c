#include "game/systems/story_goes_on.h"

#include "errand.h"

static inline bool game_story_goes_on(const game_story_goes_on_ctx *ctx) {
    run_errand(IN_CONDITION, NULL);
    return ctx->res.story->chapters.count < 100;
}
