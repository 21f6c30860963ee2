/* The sub-app starts, runs and stops with the main world, so the host needs to know nothing of it. */
#include "race.h"
#include "weft/inspector.h"

#include <stdlib.h>

int main(void) {
    weft_world *world = race_world_create(NULL);
    int code = world ? weft_inspector_run(world, &(weft_loop){.dt = 1.0F / 60}) : EXIT_FAILURE;
    weft_world_destroy(world);
    return code;
}
