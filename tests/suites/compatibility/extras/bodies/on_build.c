#include "extras/systems/on_build.h"

static inline weft_status extras_on_build(weft_world *world) {
    extras_Built_resource(world)->times++;
    return WEFT_OK;
}
