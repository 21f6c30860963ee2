/* Plays three seconds, and prints where the ball is after each. Under `weft dev` it plays on, in real time. */
#include "game.h"
#include "weft/inspector.h"

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    weft_world *world = game_world_create(NULL);
    if (!world) {
        return EXIT_FAILURE;
    }
    /* Replays and lockstep play need every build to round floats alike. */
    const char *float_fault = weft_world_check_floats(world);
    if (float_fault) {
        (void)fprintf(stderr, "warning: %s\n", float_fault);
    }
    /* This is NULL except under `weft dev`. Any other build drops both of the inspector's calls. */
    weft_inspector *inspector = weft_inspector_attach(world, &(weft_inspector_options){.frames_per_second = 60});
    weft_status status = weft_start(world);
    for (int frame = 1; (frame <= 180 || inspector) && status == WEFT_OK && !weft_exit_requested(world, NULL);
         frame++) {
        weft_inspector_poll(inspector);
        status = weft_update(world, 1.0F / 60);
        if (frame % 60 == 0 && !inspector) {
            WEFT_EACH(game_balls, ball, world) {
                printf("%d s: the ball is at (%.1f, %.1f)\n", frame / 60, ball.position->x, ball.position->y);
            }
        }
    }
    if (status == WEFT_OK) {
        status = weft_stop(world);
    }
    weft_world_destroy(world);
    return status == WEFT_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
