/* The host only writes settings. A system reacts to `paused`, and a subscriber to `gravity`. */
#include "ball.h"
#include "weft/inspector.h"

#include <stdio.h>
#include <stdlib.h>

static void gravity_changed(void *user, const ball_Settings *before, const ball_Settings *after) {
    (void)user;
    printf("gravity went from %g to %g\n", (double)before->gravity, (double)after->gravity);
}

int main(void) {
    weft_world *world = ball_world_create(&(weft_config){.fixed_dt = 1.0F / 64});
    if (!world) {
        return EXIT_FAILURE;
    }
    ball_Ball_spawn(world, NULL);
    ball_Settings_subscribe(world, "gravity", gravity_changed, NULL);

    ball_Settings *settings = ball_Settings_resource(world);
    weft_inspector *inspector = weft_inspector_attach(world, &(weft_inspector_options){.frames_per_second = 10});
    weft_status status = WEFT_OK;
    for (int frame = 1; frame <= 50 && status == WEFT_OK; frame++) {
        weft_inspector_poll(inspector);
        settings->paused = frame >= 15 && frame < 35;
        settings->gravity = frame < 20 ? 10 : 16;
        status = weft_update(world, 0.1F);
    }
    weft_world_destroy(world);
    return status == WEFT_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
