#include "fort/systems/Heal_apply.h"

static inline weft_status fort_Heal_apply(weft_world *world, const fort_Heal *command) {
    fort_Health health = {0};
    fort_Health_get(world, command->who, &health);
    return fort_Health_set(world, command->who, (fort_Health){health.points + command->points});
}
