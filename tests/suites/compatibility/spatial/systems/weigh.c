#include "radar/systems/weigh.h"

static inline void radar_weigh(const radar_weigh_ctx *ctx) {
    WEFT_EACH_WITHIN(radar_nearby, other, ctx->index.nearby, 2.0F, 0, 0) {
        bool as_placed = other.position->x == 19 && other.offset[0] == -1 && other.distance2 == 2;
        ctx->res.weighed->one_by_one += as_placed && weft_alive(ctx->entities, other.entity) ? other.mass->grams : 0;
    }
    WEFT_EACH_BATCH_WITHIN(radar_nearby, others, ctx->index.nearby, 2.0F, 0, 0) {
        _Static_assert(sizeof others.within / sizeof *others.within == WEFT_LANES, "a batch has WEFT_LANES lanes");
        WEFT_EACH_LANE(i) {
            bool as_placed = others.offset[1][i] == -1 && others.distance2[i] == 2;
            bool counts = others.within[i] && as_placed && weft_alive(ctx->entities, others.entities[i]);
            ctx->res.weighed->in_batches += counts ? others.mass[i].grams : 0;
        }
    }
}
