#include "tiles/systems/stack.h"

static inline void tiles_stack(const tiles_stack_ctx *ctx, tiles_stack_row row) {
    row.sprite->layer = ctx->local->layers--;
}
