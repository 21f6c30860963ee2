#include "colony/systems/gather.h"

#include "places.h"

static inline void colony_gather(const colony_gather_ctx *ctx, colony_gather_row row) {
    weft_entity deposit = row.claim->held;
    colony_Source *source = colony_Source_store_pointer(ctx->store.source, deposit);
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
    weft_entity item = weft_queue_spawn_template(ctx->spawn_template, source->yields);
    weft_math_Vec2 at = somewhere_near(&ctx->res.dice->generator, here, 1);
    colony_Position_queue_add(ctx->add.position, item, (colony_Position){at});
    colony_Belongs_queue_add(ctx->add.belongs, item, (colony_Belongs){row.entity});
    if (source->left-- <= 1) {
        weft_queue_destroy(ctx->destroy, deposit);
    }
}
