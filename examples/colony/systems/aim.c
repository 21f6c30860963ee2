#include "colony/systems/aim.h"

#include "foes.h"

static inline void colony_aim(const colony_aim_ctx *ctx, colony_aim_row row) {
    row.fighter->target = nearest_foe(ctx->index.living, row.health->side, row.position->at, row.fighter->sight).entity;
}
