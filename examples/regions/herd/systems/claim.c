#include "herd/systems/claim.h"

#include "cells.h"

static inline void herd_claim(const herd_claim_ctx *ctx, herd_claim_row row) {
    herd_Meadow_cells_first_min(ctx->min.meadow.cells.first, cell_in_meadow(*row.place, ctx->res.plot),
                                row.identity->kind, row.identity->number);
}
