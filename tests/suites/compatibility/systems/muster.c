#include "game/systems/muster.h"

static inline void game_muster(const game_muster_ctx *ctx) {
    const game_roster_param *roster = &ctx->roster;
    roster->res.script->answer = roster->purse.res.game->paused ? 0 : roster->strength;
    WEFT_EACH(game_roster_foes, foe, roster) {
        game_Hit_emit(roster->emit.hit, (game_Hit){.damage = foe.health->points});
        weft_queue_destroy(roster->destroy, foe.entity);
    }
}
