#include "tide/systems/count_pairs.h"

static inline void tide_count_pairs(const tide_count_pairs_ctx *ctx, tide_count_pairs_row row) {
    WEFT_EACH_WITHIN(tide_nearby, other, ctx->index.nearby, 2.0F, row.spot->x, row.spot->y) {
        tide_Tally_pairs_sum(ctx->sum.tally.pairs, other.offset[0] > 0);
    }
    row.spot->x += 1;
}
