#include "after/systems/count.h"

static inline void after_count(const after_count_ctx *ctx) {
    ctx->res.tally->frames++;
    WEFT_EACH(after_count_fresh, row, ctx) {
        ctx->res.tally->newcomers++;
    }
}
