#include "space/systems/count_moved.h"

static inline void space_count_moved(const space_count_moved_ctx *ctx, space_count_moved_row row) {
    ctx->res.tally->moved += row.entity.index;
}
