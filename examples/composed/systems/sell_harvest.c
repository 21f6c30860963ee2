#include "village/systems/sell_harvest.h"

static inline void village_sell_harvest(const village_sell_harvest_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.harvest.count; i++) {
        market_Sale_emit(ctx->emit.sale, (market_Sale){.sacks = ctx->events.harvest.items[i].sacks});
    }
}
