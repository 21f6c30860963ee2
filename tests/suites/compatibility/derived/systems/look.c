#include "derived/systems/look.h"

static inline void derived_look(const derived_look_ctx *ctx, derived_look_row row) {
    ctx->res.seen->fresh = row.total->gross;
}
