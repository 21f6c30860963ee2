#include "derived/systems/add_tax.h"

static inline void derived_add_tax(const derived_add_tax_ctx *ctx, derived_add_tax_row row) {
    (void)ctx;
    row.total->gross = row.price->net * 2;
}
