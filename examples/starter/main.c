/* Plays ten seconds of the game in schema/, as fast as it can. Under `make dev` it plays on, in real time. */
#include "game.h"
#include "weft/inspector.h"

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    weft_world *world = game_world_create(NULL);
    if (!world) {
        fputs("starter: no memory for a world\n", stderr);
        return EXIT_FAILURE;
    }
    weft_inspector *inspector = weft_inspector_attach(world, &(weft_inspector_options){.frames_per_second = 60});
    weft_status status = weft_start(world);
    for (int frame = 0; (frame < 600 || inspector) && status == WEFT_OK; frame++) {
        weft_inspector_poll(inspector);
        status = weft_update(world, 1.0F / 60);
    }
    if (status == WEFT_OK) {
        status = weft_stop(world);
    }
    weft_world_destroy(world);
    if (status != WEFT_OK) {
        fprintf(stderr, "starter: %s\n", weft_status_text(status));
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
