#include "right/systems/on_destroy.h"

#include "script.h"

static inline void right_on_destroy(weft_world *world) {
    note_hook(world, "-right");
}
