#include "market/systems/trade.h"

#include <stdio.h>

static inline void market_trade(const market_trade_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.sale.count; i++) {
        uint32_t coins = ctx->events.sale.items[i].sacks * ctx->res.till->price;
        ctx->res.till->coins += coins;
        printf("day %u: a sale for %u coins\n", (unsigned)ctx->res.date->day, (unsigned)coins);
    }
}
