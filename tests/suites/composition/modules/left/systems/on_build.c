#include "left/systems/on_build.h"

#include "script.h"

static inline weft_status left_on_build(weft_world *world) {
    return note_hook(world, "+left");
}
