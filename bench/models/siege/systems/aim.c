#include "game/systems/aim.h"
#include "rules.h"

static inline void game_aim(const game_aim_ctx *ctx, game_aim_row row) {
    if (!weft_alive(ctx->entities, row.target->who)) {
        uint32_t number = pick(row.identity->number, 3 * (uint32_t)ctx->time.tick + 2, ctx->res.army->units);
        row.target->who = game_unit_lookup(ctx->index.unit, number).items[0];
    }
}
