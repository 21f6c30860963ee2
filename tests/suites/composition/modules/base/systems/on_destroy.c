#include "base/systems/on_destroy.h"

#include "script.h"

static inline void base_on_destroy(weft_world *world) {
    note_hook(world, "-base");
}
