#include "weft_transform/systems/resize_3d.h"

#include "weft_transform_pose.h"

static inline void weft_transform_resize_3d(const weft_transform_resize_3d_ctx *ctx, weft_transform_resize_3d_row row) {
    (void)ctx;
    row.transform3d->scale = weft_size_to_scale(row.size, row.transform3d->scale);
}
