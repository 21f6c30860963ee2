#include "derived/systems/glance.h"

static inline void derived_glance(const derived_glance_ctx *ctx, derived_glance_row row) {
    ctx->res.seen->stale = row.total->gross;
}
