#include "game/systems/watch.h"

#include "script.h"

static inline void game_watch(const game_watch_ctx *ctx) {
    the_script.changed_bags = game_watch_bags_count(ctx);
    the_script.changed_scores = game_watch_scores_count(ctx);
}
