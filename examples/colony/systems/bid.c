#include "colony/systems/bid.h"

#include "places.h"

/* The lowest bid wins. The bidder's handle settles a tie, so no two bids are equal. */
static uint64_t bid_from(weft_entity bidder, float tiles) {
    return (uint64_t)(weft_clamp(tiles, 0, 1000) * 65536) << 32 | bidder.index;
}

static inline void colony_bid(const colony_bid_ctx *ctx, colony_bid_row row) {
    colony_Claim *claim = row.claim;
    claim->bid = COLONY_NO_BID;
    if (!weft_entity_is_null(claim->held)) {
        return;
    }
    for (size_t k = 0; k < claim->wants.count; k++) {
        weft_entity_span offers = colony_offers_lookup(ctx->index.offers, claim->wants.items[k]);
        for (size_t i = 0; i < offers.count; i++) {
            weft_entity offer = offers.items[i];
            weft_math_Vec2 there = place_of(ctx->lookup.position, offer, row.position->at);
            uint64_t bid = bid_from(row.entity, distance(row.position->at, there));
            if (bid < claim->bid && colony_claimants_lookup(ctx->index.claimants, offer).count == 0) {
                claim->bid = bid;
                claim->sought = offer;
            }
        }
    }
    colony_Offer_best_bid_min(ctx->min.offer.best_bid, claim->sought, claim->bid);
}
