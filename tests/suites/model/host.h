/* Making moves from outside systems. */
#ifndef HOST_H
#define HOST_H

#include "script.h"

/* A birth that gives null is turned into the status that explains it. */
weft_status host_make(weft_world *world, move *m);

#endif
