#include "colony/systems/gather.h"

#include "places.h"

static inline void colony_gather(const colony_gather_ctx *ctx, colony_gather_row row) {
    weft_entity deposit = row.claim->held;
    const colony_Source *source = colony_Source_lookup_pointer(ctx->lookup.source, deposit);
    if (!source || colony_belongings_lookup(ctx->index.belongings, row.entity).count >= row.gatherer->pile) {
        return;
    }
    weft_math_Vec2 here = row.position->at;
    row.walker->goal = place_of(ctx->lookup.position, deposit, here);
    if (distance(here, row.walker->goal) > ARMS_LENGTH) {
        return;
    }
    row.walker->goal = here;
    row.gatherer->worked += ctx->time.dt;
    if (row.gatherer->worked < row.gatherer->seconds) {
        return;
    }
    row.gatherer->worked = 0;
    colony_Produce item = {.what = weft_string_of(source->yields), .at = here, .scatter = 1, .owner = row.entity};
    colony_Produce_queue_run(ctx->run.produce, item);
    colony_Source_taken_sum(ctx->sum.source.taken, deposit, 1);
    if (source->taken + 1 >= source->items) {
        weft_queue_destroy(ctx->destroy, deposit);
    }
}
