#include "space/systems/swim.h"

static inline void space_swim(const space_swim_ctx *ctx, space_swim_row row) {
    (void)ctx;
    row.spot->x += row.drift->x;
    row.spot->y += row.drift->y;
}
