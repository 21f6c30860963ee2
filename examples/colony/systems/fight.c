#include "colony/systems/fight.h"

#include "places.h"

static inline void colony_fight(const colony_fight_ctx *ctx, colony_fight_row row) {
    colony_Fighter *fighter = row.fighter;
    fighter->wait = weft_max(0, fighter->wait - ctx->time.dt);
    const colony_Position *target = colony_Position_lookup_pointer(ctx->lookup.position, fighter->target);
    if (!target) {
        return;
    }
    bool in_reach = distance(row.position->at, target->at) <= fighter->reach;
    if (row.walker) {
        row.walker->goal = in_reach ? row.position->at : target->at;
    }
    if (in_reach && fighter->wait == 0) {
        fighter->wait = fighter->seconds;
        colony_Strike strike =
            colony_Strike_with(.position = *row.position, .missile = {fighter->target, fighter->damage});
        memcpy(strike.look.sprite, fighter->missile, sizeof strike.look.sprite);
        colony_Strike_queue_spawn_late(ctx->spawn_late.strike, &strike);
    }
}
