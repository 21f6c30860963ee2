#include "finder/systems/show.h"

void finder_show(const finder_show_ctx *ctx) {
    finder_crates_index_handle crates = ctx->main.index.crates;
    ctx->res.found->crates = finder_crates_lookup(crates, 3, 4).count;
}
