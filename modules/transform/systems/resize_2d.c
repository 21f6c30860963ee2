#include "weft_transform/systems/resize_2d.h"

#include "weft_transform_pose.h"

static inline void weft_transform_resize_2d(const weft_transform_resize_2d_ctx *ctx, weft_transform_resize_2d_row row) {
    (void)ctx;
    weft_math_Vec2 *scale = &row.transform2d->scale;
    weft_math_Vec3 fitted = weft_size_to_scale(row.size, weft_vec3(scale->x, scale->y, 1));
    *scale = weft_vec2(fitted.x, fitted.y);
}
