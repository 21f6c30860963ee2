#include "fuzz/systems/newcomer.h"

static inline void fuzz_newcomer(const fuzz_newcomer_ctx *ctx, fuzz_newcomer_row row) {
    weft_string_append(ctx->heap, &row.bag->title,
                       ctx->events.hit.count != 0 ? ctx->events.hit.items[0].cause.text : "");
}
