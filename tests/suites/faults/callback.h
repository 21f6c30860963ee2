/* Lets a test run a function of its own inside a hook or a body. */
#ifndef FAULTS_CALLBACK_H
#define FAULTS_CALLBACK_H

#include "weft.h"

typedef enum callback_site {
    NOWHERE,
    AT_BUILD,
    AT_DESTROY,
    IN_HOOK,
    IN_CONDITION,
    IN_SYSTEM,
    IN_EXTRACT,
    AFTER_QUEUED_SPAWNS
} callback_site;

/* Has `function` called once, when `site` is next reached. It gets `world`, or if that is NULL, the site's world. */
void arm_callback(callback_site place, void (*function)(weft_world *world), weft_world *world);

void fire_callback(callback_site place, weft_world *world);

bool callback_has_fired(void);

#endif
