/* The collision module on one-metre boxes at one density: nanoseconds per box for a whole fixed step. */
#include "boxes.h"
#include "harness.h"

#include <stdlib.h>

typedef enum scene { STILL, WITH_A_STRAY, MOVING_TRIGGERS, MOVING_SOLIDS } scene;

static double step_time_per_box(trial t, scene kind) {
    enum { WARM_STEPS = 8, STEPS = 15 };
    weft_world *world = boxes_world_create(&(weft_config){.threads = t.threads});
    weft_math_Random random = weft_random(3);
    float side = 3 * sqrtf((float)t.entities);
    boxes_Box box = boxes_Box_default();
    for (uint32_t i = 0; i < t.entities; i++) {
        box.transform2d.position = weft_random_in_rect(&random, weft_rect(weft_vec2(0, 0), weft_vec2(side, side)));
        box.transform2d.position = kind == WITH_A_STRAY && i == 0 ? weft_vec2(1e6F, 1e6F) : box.transform2d.position;
        box.collider.response =
            kind == MOVING_TRIGGERS ? WEFT_COLLISION_RESPONSE_TRIGGER : WEFT_COLLISION_RESPONSE_SOLID;
        weft_entity entity = boxes_Box_spawn(world, &box);
        if (kind == MOVING_TRIGGERS || kind == MOVING_SOLIDS) {
            weft_motion_Velocity2D velocity = {weft_vec2_scale(weft_random_direction(&random), 3)};
            weft_motion_Velocity2D_set(world, entity, velocity);
        }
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

static double still(trial t) {
    return step_time_per_box(t, STILL);
}

static double with_a_stray(trial t) {
    return step_time_per_box(t, WITH_A_STRAY);
}

static double moving_triggers(trial t) {
    return step_time_per_box(t, MOVING_TRIGGERS);
}

static double moving_solids(trial t) {
    return step_time_per_box(t, MOVING_SOLIDS);
}

const workload workloads[] = {{.name = "grid", .measure = still},
                              {.name = "stray", .measure = with_a_stray},
                              {.name = "triggers", .measure = moving_triggers},
                              {.name = "solids", .measure = moving_solids},
                              {0}};
