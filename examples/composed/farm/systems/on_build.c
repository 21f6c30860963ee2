#include "farm/systems/on_build.h"

#include <stdio.h>

static inline weft_status farm_on_build(weft_world *world) {
    const farm_Plot plots[] = {{.crop = {.days_to_ripen = 2, .sacks = 1}}, {.crop = {.days_to_ripen = 3, .sacks = 5}}};
    puts("farm: sows two plots");
    return farm_Plot_spawn_many(world, plots, 2, NULL);
}
