#include "game/systems/copy.h"

#include "callback.h"

static inline void game_copy(const game_copy_ctx *ctx) {
    fire_callback(IN_EXTRACT, NULL);
    game_copy_bags_row first;
    if (game_copy_bags_first(ctx, &first)) {
        game_Walker_queue_spawn(ctx->spawn.walker, &(game_Walker){.bag = *first.bag});
    }
}
