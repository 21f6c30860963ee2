#include "game/systems/trade.h"

/* Runs once for each matching entity. Several threads may run it at once, on different rows: touch only `ctx` and
 * `row`. */
static inline void game_trade(const game_trade_ctx *ctx, game_trade_row row) {
    (void)ctx;
    (void)row;
}
