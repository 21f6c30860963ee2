#include "game/systems/Pay_apply.h"

static inline weft_status game_Pay_apply(weft_world *world, const game_Pay *command) {
    game_Health health = {0};
    game_Health_get(world, command->to, &health);
    health.points = (int32_t)((uint32_t)health.points + (uint32_t)command->points);
    return game_Health_set(world, command->to, health);
}
