#include "game/systems/watch.h"

static inline void game_watch(const game_watch_ctx *ctx, game_watch_row row) {
    weft_entity targets[] = {row.aim->first, row.aim->pair.both[0], row.aim->pair.both[1]};
    for (size_t i = 0; i < 3; i++) {
        game_Worth worth;
        if (game_Worth_lookup(ctx->lookup.worth, targets[i], &worth)) {
            row.aim->seen += worth.low + worth.high;
        }
    }
}
