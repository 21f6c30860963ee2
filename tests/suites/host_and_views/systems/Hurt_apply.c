#include "game/systems/Hurt_apply.h"

static inline weft_status game_Hurt_apply(weft_world *world, const game_Hurt *command) {
    game_Health *health = game_Health_pointer(world, command->who);
    if (!health) {
        return WEFT_STALE_ENTITY;
    }
    game_Log *log = game_Log_resource(world);
    log->digest = log->digest * 31 + command->who.index + (uintptr_t)command % 16;
    health->points -= command->amount;
    return health->points > 0 ? WEFT_OK : weft_entity_destroy(world, command->who);
}
