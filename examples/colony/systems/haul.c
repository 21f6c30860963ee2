#include "colony/systems/haul.h"

#include "places.h"

/* The hauler holds a job, and the job holds an item. Destroying the two frees the hauler and tells the maker. */
static inline void colony_haul(const colony_haul_ctx *ctx, colony_haul_row row) {
    weft_entity job = row.claim->held;
    const colony_Delivery *delivery = colony_Delivery_lookup_pointer(ctx->lookup.delivery, job);
    if (!delivery) {
        return;
    }
    weft_entity item = colony_Claim_lookup_pointer(ctx->lookup.claim, job)->held;
    bool carrying = colony_Carried_lookup_pointer(ctx->lookup.carried, item) != NULL;
    row.walker->goal = place_of(ctx->lookup.position, carrying ? delivery->to : item, row.position->at);
    if (distance(row.position->at, row.walker->goal) > ARMS_LENGTH) {
        return;
    }
    if (carrying) {
        weft_queue_destroy(ctx->destroy, item);
        weft_queue_destroy(ctx->destroy, job);
        colony_Chronicle_hauled_sum(ctx->sum.chronicle.hauled, 1);
    } else {
        colony_Carried_queue_add(ctx->add.carried, item, (colony_Carried){.by = row.entity, .job = job});
    }
}
