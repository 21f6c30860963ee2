#include "colony/systems/award.h"

static inline void colony_award(const colony_award_ctx *ctx, colony_award_row row) {
    const colony_Offer *offer = colony_Offer_lookup_pointer(ctx->lookup.offer, row.claim->sought);
    if (offer && offer->best_bid == row.claim->bid) {
        row.claim->held = row.claim->sought;
    }
    row.claim->sought = weft_entity_null();
}
