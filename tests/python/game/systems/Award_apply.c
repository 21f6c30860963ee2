#include "game/systems/Award_apply.h"
#include "game.h"

weft_status game_Award_apply(weft_world *world, const game_Award *value) {
    game_Score_resource(world)->points += value->points;
    return value->points != 0 ? WEFT_OK : weft_world_fail(world, WEFT_BAD_VALUE, "an award of nothing");
}
