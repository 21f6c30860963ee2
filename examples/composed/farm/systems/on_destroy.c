#include "farm/systems/on_destroy.h"

#include <stdio.h>

static inline void farm_on_destroy(weft_world *world) {
    printf("farm: leaves %zu plots fallow\n", farm_Plot_count(world));
}
