#include "before/systems/trade.h"

static inline void before_trade(const before_trade_ctx *ctx) {
    (void)ctx;
}
