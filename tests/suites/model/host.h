/* Applying operations from outside systems. */
#ifndef HOST_H
#define HOST_H

#include "scenario.h"

/* A spawn that gives null is turned into the status that explains it. */
weft_status host_apply(weft_world *world, operation *op);

#endif
