#include "left/systems/on_destroy.h"

#include "script.h"

static inline void left_on_destroy(weft_world *world) {
    note_hook(world, "-left");
}
