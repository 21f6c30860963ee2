#include "right/systems/on_build.h"

#include "script.h"

static inline weft_status right_on_build(weft_world *world) {
    return note_hook(world, "+right");
}
