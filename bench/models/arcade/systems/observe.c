#include "game/systems/observe.h"
#include "rules.h"

static inline void game_observe(const game_observe_ctx *ctx, game_observe_row row) {
    game_Observation *seen = ctx->res.observation;
    seen->ship = row.position->x;
    seen->shots = (float)game_observe_shots_count(ctx);
    for (int k = 0; k < GAME_ROCKS; k++) {
        seen->x[k] = seen->y[k] = -1;
    }
    WEFT_EACH_BATCH(game_observe_rocks, rocks, ctx) {
        for (size_t k = 0; k < rocks.count; k++) {
            seen->x[rocks.identity[k].number] = rocks.position[k].x;
            seen->y[rocks.identity[k].number] = rocks.position[k].y;
        }
    }
}
