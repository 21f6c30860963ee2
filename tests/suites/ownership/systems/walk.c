#include "game/systems/walk.h"

#include "script.h"

static inline void game_walk(const game_walk_ctx *ctx) {
    if (!the_script.walk) {
        return;
    }
    for (int i = 0; i < the_script.idle_walks; i++) {
        game_walk_bags_first(ctx, &(game_walk_bags_row){0});
    }
    weft_string *first = NULL;
    weft_string *last = NULL;
    WEFT_EACH(game_walk_bags, row, ctx) {
#ifdef VARIANT_FIELDS
        last = row.bag.label;
#else
        last = &row.bag->label;
#endif
        first = first ? first : last;
    }
    the_script.walk(ctx->heap, first, last);
}
