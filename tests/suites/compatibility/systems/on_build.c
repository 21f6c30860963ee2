#include "game/systems/on_build.h"

static inline weft_status game_on_build(weft_world *world) {
    extras_Built_resource(world)->times *= 10;
    return WEFT_OK;
}
