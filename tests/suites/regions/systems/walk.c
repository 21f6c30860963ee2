#include "game/systems/walk.h"

#include "draw.h"

/* Places are not wrapped, so agents also walk out of the box. */
static inline void game_walk(const game_walk_ctx *ctx, game_walk_row row) {
    const game_Rules *rules = ctx->res.rules;
    uint32_t seed = draw(row.who->id, ctx->time.tick);
    int32_t stride = rules->jump_every != 0 && seed % rules->jump_every == 0 ? rules->side / 2 : rules->stride;
    int32_t by[3];
    for (unsigned a = 0; a < 3; a++) {
        by[a] = (int32_t)(draw(seed, a) % (uint32_t)(2 * stride + 1)) - stride;
    }
    row.place->x += by[0] / 2.0;
    row.place->y += (float)by[1];
    row.place->z = (int16_t)(row.place->z + by[2]);
}
