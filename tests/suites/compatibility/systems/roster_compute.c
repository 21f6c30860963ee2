#include "game/systems/roster_compute.h"

static inline void game_roster_compute(game_roster_param *param) {
    WEFT_EACH(game_roster_foes, foe, param) {
        param->strength += foe.health->points;
    }
}
