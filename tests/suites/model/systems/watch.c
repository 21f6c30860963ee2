#include "game/systems/watch.h"

#include "script.h"

static inline void game_watch(const game_watch_ctx *ctx) {
    WEFT_EACH(game_watch_changed, row, ctx) {
        tally_add(&the_script.reports[SAW_CHANGED], row.entity, 0);
    }
    WEFT_EACH(game_watch_added, row, ctx) {
        tally_add(&the_script.reports[SAW_ADDED], row.entity, 0);
    }
    WEFT_EACH(game_watch_either, row, ctx) {
        tally_add(&the_script.reports[SAW_EITHER], row.entity, 0);
    }
    report_all(SAW_ENTERED, ctx->entered.tracked);
    report_all(SAW_LEFT, ctx->left.tracked);
}
