#include "colony/systems/carry.h"

#include "places.h"

static inline void colony_carry(const colony_carry_ctx *ctx, colony_carry_row row) {
    row.position->at = place_of(ctx->lookup.position, row.carried->by, row.position->at);
}
