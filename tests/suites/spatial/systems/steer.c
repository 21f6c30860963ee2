#include "space/systems/steer.h"

static inline void space_steer(const space_steer_ctx *ctx, space_steer_row row) {
    WEFT_EACH_WITHIN(space_shoal, other, ctx->index.shoal, 2.0F, row.spot->x, row.spot->y) {
        row.drift->x = 0.9F * row.drift->x + 0.1F * other.drift->x - 0.01F * other.offset[0];
        row.drift->y = 0.9F * row.drift->y + 0.1F * other.drift->y - 0.01F * other.offset[1];
    }
}
