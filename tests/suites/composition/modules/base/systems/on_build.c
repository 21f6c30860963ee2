#include "base/systems/on_build.h"

#include "script.h"

static inline weft_status base_on_build(weft_world *world) {
    return note_hook(world, "+base");
}
