#include "colony/systems/offer_jobs.h"

static inline void colony_offer_jobs(const colony_offer_jobs_ctx *ctx, colony_offer_jobs_row row) {
    if (!weft_entity_is_null(row.claim->held)) {
        colony_Offer_queue_add(ctx->add.offer, row.entity, colony_Offer_with(.kind = COLONY_KIND_JOB));
    }
}
