#include "game/systems/roster_compute.h"

static inline void game_roster_compute(game_roster_param *param) {
    game_roster_local *local = param->local;
    param->strength += 1000 * local->musters++;
    WEFT_EACH(game_roster_foes, foe, param) {
        param->strength += foe.health->points;
    }
}
