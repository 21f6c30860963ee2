/* Making and destroying a world that runs: its scheduler, threads and sub-apps, and the hooks of its modules. */
#ifndef WEFT_WORLD_SETUP_H
#define WEFT_WORLD_SETUP_H

#include "world.h"

/* What the worlds of a factory share. */
struct weft_factory {
    weft_config config; /* with the defaults filled in */
    memory mem;
    world_plan *plan;
    thread_pool *pool;
    background_thread *background;
    bool stays_on_caller; /* the schema ties systems to a thread, so its worlds cannot be spread over the pool */
    atomic_size_t world_count;
};

/* Copies a config, which may be NULL, and fills in the defaults. False, after a mistake, if it is out of range. */
INTERNAL bool config_complete(weft_config *whole, const weft_config *config);
/* A world that runs, with its sub-apps and its modules built. `factory` is NULL if it has threads of its own. */
INTERNAL weft_world *world_create(world_plan *plan, const weft_config *config, struct weft_factory *factory);
/* False after a mistake. */
INTERNAL bool world_destroy(weft_world *world, const char *function);

/* Gives a bare world a scheduler and sub-apps that all run on the calling thread, so that a migration can use it as any
 * other. A sub-app's world gets an empty main world in place of sub-apps. No hook runs for what it holds already.
 * Whatever the result, weft_world_destroy ends it, or its main world if it has one. */
INTERNAL bool world_attach_serial(weft_world *world);

#endif
