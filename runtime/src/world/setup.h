/* Making and destroying a world that runs: its scheduler, threads and sub-apps, and the hooks of its modules. */
#ifndef WEFT_WORLD_SETUP_H
#define WEFT_WORLD_SETUP_H

#include "world.h"

/* Gives a bare world a scheduler and sub-apps that all run on the calling thread, so that a migration can use it as any
 * other. A sub-app's world gets an empty main world in place of sub-apps. No hook runs for what it holds already.
 * Whatever the result, weft_world_destroy ends it, or its main world if it has one. */
INTERNAL bool world_attach_serial(weft_world *world);

#endif
