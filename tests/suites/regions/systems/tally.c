#include "game/systems/tally.h"

#include "draw.h"

static inline void game_tally(const game_tally_ctx *ctx) {
    game_Totals *totals = ctx->res.totals;
    uint32_t counts = draw(draw(totals->agents, totals->changed), draw(totals->greeted, (uint16_t)totals->least));
    totals->digest =
        draw(draw(totals->digest, counts), draw((uint64_t)(4 * totals->hottest), totals->by_kind.items[1]));
    totals->digest += ctx->res.rules->prank == GAME_PRANK_SPLIT_TOTALS ? ctx->res.life->added : 0;
    totals->least = INT16_MAX;
}
