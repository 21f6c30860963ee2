/* The collision module on one-metre boxes at one density: nanoseconds per box for a whole fixed step. */
#include "boxes.h"
#include "harness.h"

#include <stdlib.h>

static double step_time_per_box(trial t) {
    enum { WARM_STEPS = 8, STEPS = 15 };
    weft_world *world = boxes_world_create(&(weft_config){.threads = t.threads});
    weft_math_Random random = weft_random(3);
    float side = 3 * sqrtf((float)t.entities);
    boxes_Box box = boxes_Box_default();
    for (uint32_t i = 0; i < t.entities; i++) {
        box.transform2d.position = weft_random_in_rect(&random, weft_rect(weft_vec2(0, 0), weft_vec2(side, side)));
        boxes_Box_spawn(world, &box);
    }
    double times[WARM_STEPS + STEPS];
    for (int i = 0; i < WARM_STEPS + STEPS; i++) {
        double start = seconds_now();
        if (weft_step(world) != WEFT_OK || weft_collision_Collision_recent(world).count == 0) {
            abort();
        }
        times[i] = seconds_now() - start;
    }
    weft_world_destroy(world);
    return median(times + WARM_STEPS, STEPS) * 1e9 / t.entities;
}

const workload workloads[] = {{.name = "grid", .measure = step_time_per_box}, {0}};
