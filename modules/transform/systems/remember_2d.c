#include "weft_transform/systems/remember_2d.h"

static inline void weft_transform_remember_2d(const weft_transform_remember_2d_ctx *ctx,
                                              weft_transform_remember_2d_row row) {
    (void)ctx;
    row.smooth2d->previous = row.world2d->start;
}
