#include "weft_motion/systems/spin_2d.h"

#include "weft_transform_pose.h"

static inline void weft_motion_spin_2d(const weft_motion_spin_2d_ctx *ctx, weft_motion_spin_2d_row row) {
    weft_rotate_2d(row.transform2d, row.spin->speed * ctx->time.dt);
}
