/* Lets a test run a function of its own inside a hook or a body. */
#ifndef FAULTS_ERRAND_H
#define FAULTS_ERRAND_H

#include "weft.h"

typedef enum errand_place {
    NOWHERE,
    AT_BUILD,
    AT_DESTROY,
    IN_HOOK,
    IN_CONDITION,
    IN_SYSTEM,
    IN_EXTRACT,
    AFTER_QUEUED_SPAWNS
} errand_place;

/* Has `function` called once, the next time that `place` is reached, with `world` or else the world at hand. */
void leave_errand(errand_place place, void (*function)(weft_world *world), weft_world *world);

void run_errand(errand_place place, weft_world *world);

bool errand_is_done(void);

#endif
