#include "game/systems/on_destroy.h"

#include "script.h"

static inline void game_on_destroy(weft_world *world) {
    note_hook(world, "-game");
}
