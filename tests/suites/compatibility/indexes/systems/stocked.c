#include "finder/systems/stocked.h"

bool finder_stocked(const finder_stocked_ctx *ctx) {
    return finder_crates_lookup(ctx->index.crates, 3, 4).count != 0;
}
