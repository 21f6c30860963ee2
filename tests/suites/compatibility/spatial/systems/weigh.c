#include "radar/systems/weigh.h"

static inline void radar_weigh(const radar_weigh_ctx *ctx) {
    WEFT_EACH_WITHIN(radar_nearby, other, ctx->index.nearby, 2.0F, 0, 0) {
        const radar_nearby_hit *hit = &other;
        bool as_placed = hit->position->x == 19 && hit->offset[0] == -1 && hit->distance2 == 2;
        ctx->res.weighed->one_by_one += as_placed && weft_alive(ctx->entities, other.entity) ? other.mass->grams : 0;
    }
    WEFT_EACH_BATCH_WITHIN(radar_nearby, others, ctx->index.nearby, 2.0F, 0, 0) {
        const radar_nearby_batch *batch = &others;
        _Static_assert(sizeof batch->within / sizeof *batch->within == WEFT_LANES, "a batch has WEFT_LANES lanes");
        WEFT_EACH_LANE(i) {
            bool as_placed = others.offset[1][i] == -1 && others.distance2[i] == 2;
            bool counts = batch->within[i] && as_placed && weft_alive(ctx->entities, others.entities[i]);
            ctx->res.weighed->in_batches += counts ? others.mass[i].grams : 0;
        }
    }
}
