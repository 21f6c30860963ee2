#include "game/systems/post_guards.h"

static inline void game_post_guards(const game_post_guards_ctx *ctx) {
    game_Guard guard = game_Guard_default();
    for (int post = 1; post <= 4; post++) {
        guard.position.x = 6.0F * (float)post;
        game_Guard_queue_spawn(ctx->spawn.guard, &guard);
    }
}
