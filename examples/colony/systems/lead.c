#include "colony/systems/lead.h"

#include "foes.h"
#include "places.h"

static inline void colony_lead(const colony_lead_ctx *ctx, colony_lead_row row) {
    colony_Squad *squad = row.squad;
    weft_math_Vec2 here = row.position->at;
    weft_math_Vec2 home = yard_of(ctx->lookup.position, row.belongs->to, here);
    bool broken = (float)squad->soldiers <= squad->nerve * (float)squad->mustered;
    if (squad->soldiers == 0 || (broken && distance(here, home) < 3)) {
        weft_queue_destroy(ctx->destroy, row.entity);
        return;
    }
    foe nearest = nearest_foe(ctx->index.living, squad->side, here, squad->sight);
    row.walker->goal = broken || weft_entity_is_null(nearest.entity) ? home : step_towards(nearest.at, here, 3);
    /* A little slower than the slowest, who can then catch up. */
    row.walker->speed = 0.8F * squad->pace;
    squad->soldiers = 0;
    squad->pace = INFINITY;
}
