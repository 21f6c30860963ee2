#include "after/systems/begin.h"

static inline void after_begin(const after_begin_ctx *ctx) {
    ctx->res.seen->begun++;
}
