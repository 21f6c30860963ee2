#include "game/systems/opening_compute.h"

/* The floats get so large that they lose the rows' amounts, unless those come first. */
static inline void game_opening_compute(game_opening_param *param) {
    param->amount = 1.0F / 256;
    game_Wound_taken_sum(param->sum.wound.taken, (weft_entity){1, 1}, 1 << 24);
    game_Total_value_sum(param->sum.total.value, 1 << 24);
    game_Bonus_many_sum(param->sum.bonus.many, 5, 1);
}
