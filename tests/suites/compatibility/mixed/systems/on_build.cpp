#include "mixed/systems/on_build.h"

static inline weft_status mixed_on_build(weft_world *world) {
    return mixed_Tally_insert(world, mixed_Tally_with(.built = true));
}
