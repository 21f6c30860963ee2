#include "weft_motion/systems/spin_3d.h"

#include "weft_transform_pose.h"

static inline void weft_motion_spin_3d(const weft_motion_spin_3d_ctx *ctx, weft_motion_spin_3d_row row) {
    weft_rotate_3d(row.transform3d, row.spin->axis, row.spin->speed * ctx->time.dt);
}
