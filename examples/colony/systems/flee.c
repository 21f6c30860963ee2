#include "colony/systems/flee.h"

#include "foes.h"

static const float TOO_CLOSE = 3.5F;

static inline void colony_flee(const colony_flee_ctx *ctx, colony_flee_row row) {
    foe nearest = nearest_foe(ctx->index.living, row.health->side, row.position->at, TOO_CLOSE);
    if (!weft_entity_is_null(nearest.entity)) {
        row.walker->goal = weft_vec2_lerp(nearest.at, row.position->at, 2);
    }
}
