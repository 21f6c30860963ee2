#include "platform_checks.h"

#include "../support/float_modes.h"

#include <stdio.h>

static void *observe_mode(weft_tasks tasks, void *mode) {
    (void)tasks;
    *(int *)mode = observed_float_mode();
    return NULL;
}

/* A task that is only polled runs on another thread, if there is one. */
bool float_modes_are_carried(weft_world *world) {
    weft_tasks tasks = weft_world_tasks(world);
    bool carried = true;
    for (int round = 0; round <= FLOAT_MODE_COUNT; round++) {
        int mode = round % FLOAT_MODE_COUNT;
        int seen = -1;
        weft_future future;
        enter_float_mode(mode);
        weft_task_start(tasks, &(weft_task){.run = observe_mode, .data = &seen}, &future);
        while (!weft_future_ready(tasks, future)) {
        }
        weft_future_drop(tasks, future);
        if (seen != mode) {
            fprintf(stderr, "a task that was started in float mode %d ran in mode %d\n", mode, seen);
            carried = false;
        }
    }
    return carried;
}
