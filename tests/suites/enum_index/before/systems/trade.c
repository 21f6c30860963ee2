#include "before/systems/trade.h"

/* Runs once for each matching entity. Several threads may run it at once, on different rows: touch only `ctx` and
 * `row`. */
static inline void before_trade(const before_trade_ctx *ctx, before_trade_row row) {
    (void)ctx;
    (void)row;
}
