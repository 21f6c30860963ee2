#include "space/systems/count_pairs.h"

static inline void space_count_pairs(const space_count_pairs_ctx *ctx, space_count_pairs_row row) {
    WEFT_EACH_WITHIN(space_flat, other, ctx->index.flat, 2, row.place->at.x, row.place->at.y) {
        ctx->res.tally->pairs++;
    }
}
