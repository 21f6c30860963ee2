#include "game/systems/on_build.h"

#include "script.h"

static inline weft_status game_on_build(weft_world *world) {
    return note_hook(world, "+game");
}
