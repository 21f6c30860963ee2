#include "platformer/systems/patrol.h"

#include <math.h>

static inline void platformer_patrol(const platformer_patrol_ctx *ctx, platformer_patrol_row row) {
    float *speed = &row.velocity2d->linear.x;
    float next = row.transform2d->position.x + *speed * ctx->time.dt;
    if (next > row.patrol->right) {
        *speed = -fabsf(*speed);
    } else if (next < row.patrol->left) {
        *speed = fabsf(*speed);
    }
}
