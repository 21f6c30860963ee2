#include "keep/systems/walk.h"

static inline void keep_walk(const keep_walk_ctx *ctx, keep_walk_row row) {
    row.position->x += 0.5F;
    if (row.position->x > (float)row.health->points) {
        weft_queue_destroy(ctx->destroy, row.entity);
    }
}
