#include "game/systems/sum_sparse.h"

/* Adds two to the previous row's sum, if it sees both that row's write and its own. */
static inline void game_sum_sparse(const game_sum_sparse_ctx *ctx, game_sum_sparse_row row) {
    game_SparseTotal found = {0};
    game_SparseTotal_lookup(ctx->lookup.sparse_total, row.sparse_total->previous, &found);
    row.sparse_total->sum = found.sum + 1;
    game_SparseTotal_lookup(ctx->lookup.sparse_total, row.entity, &found);
    row.sparse_total->sum = found.sum + 1;
}
