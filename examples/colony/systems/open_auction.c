#include "colony/systems/open_auction.h"

static inline void colony_open_auction(const colony_open_auction_ctx *ctx, colony_open_auction_row row) {
    (void)ctx;
    row.offer->best_bid = COLONY_NO_BID;
}
