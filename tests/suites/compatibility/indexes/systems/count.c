#include "finder/systems/count.h"

void finder_count(const finder_count_ctx *ctx) {
    ctx->res.found->crates += finder_crates_lookup(ctx->index.crates, 3, 4).count;
    ctx->res.found->crates += 10 * finder_crates_lookup(ctx->search.index.crates, 3, 4).count;
}
