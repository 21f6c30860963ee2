/* Making the world builds its modules, dependencies first. Destroying it takes them down in reverse. */
#include "village.h"
#include "weft/inspector.h"

#include <stdlib.h>

int main(void) {
    weft_world *world = village_world_create(NULL);
    int code = world ? weft_inspector_run(world, &(weft_loop){.dt = 0.5F, .max_frames = 14}) : EXIT_FAILURE;
    weft_world_destroy(world);
    return code;
}
