#include "game/systems/watch.h"

#include "scenario.h"

static inline void game_watch(const game_watch_ctx *ctx) {
    WEFT_EACH(game_watch_changed, row, ctx) {
        checksum_add(&the_scenario.observed[QUERY_CHANGED], row.entity, 0);
    }
    WEFT_EACH(game_watch_added, row, ctx) {
        checksum_add(&the_scenario.observed[QUERY_ADDED], row.entity, 0);
    }
    WEFT_EACH(game_watch_either, row, ctx) {
        checksum_add(&the_scenario.observed[QUERY_EITHER], row.entity, 0);
    }
    observe_all(QUERY_ENTERED, ctx->entered.tracked);
    observe_all(QUERY_LEFT, ctx->left.tracked);
}
