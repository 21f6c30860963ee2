/* Making and destroying a world that runs: its scheduler, threads and sub-apps, and the hooks of its modules. */
#ifndef WEFT_WORLD_SETUP_H
#define WEFT_WORLD_SETUP_H

#include "world.h"

/* The threads that the worlds of a factory share. */
typedef struct shared_threads {
    thread_pool *pool;
    background_thread *background;
} shared_threads;

/* Copies a config, which may be NULL, and fills in the defaults. False, after a mistake, if it is out of range. */
INTERNAL bool config_complete(weft_config *whole, const weft_config *config);
/* A world that runs, with its sub-apps and its modules built. `borrowed` is NULL if it has threads of its own. */
INTERNAL weft_world *world_create(world_plan *plan, const weft_config *config, const shared_threads *borrowed);
/* False after a mistake. */
INTERNAL bool world_destroy(weft_world *world, const char *function);

/* Gives a bare world a scheduler and sub-apps that all run on the calling thread, so that a migration can use it as any
 * other. A sub-app's world gets an empty main world in place of sub-apps. No hook runs for what it holds already.
 * Whatever the result, weft_world_destroy ends it, or its main world if it has one. */
INTERNAL bool world_attach_serial(weft_world *world);

#endif
