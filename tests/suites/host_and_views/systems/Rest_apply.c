#include "game/systems/Rest_apply.h"

static inline weft_status game_Rest_apply(weft_world *world) {
    return weft_schedule_run(world, &game_late_schedule);
}
