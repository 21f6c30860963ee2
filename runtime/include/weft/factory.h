/* Worlds that share one plan and one thread pool. weft/group.h is built on this, and is what most programs want. */
#ifndef WEFT_FACTORY_H
#define WEFT_FACTORY_H

#include "world.h"

WEFT_BEGIN_C

/* Makes worlds of one schema and one configuration, and holds all that they share. Its worlds are independent of each
 * other, so different threads may use different ones at once. */
typedef struct weft_factory weft_factory;

/* NULL when memory runs out or `config` is out of range. `config` may be NULL. */
weft_factory *weft_factory_create(const weft_schema *schema, const weft_config *config);

/* Finishes all tasks, and frees the factory. NULL is fine. It is a mistake while the factory still has worlds. */
weft_status weft_factory_destroy(weft_factory *factory);

/* A new world, or NULL when memory runs out or a build hook fails. */
weft_world *weft_factory_create_world(weft_factory *factory);

/* Destroys one of the factory's worlds, which weft_world_destroy refuses to do. NULL is fine. */
weft_status weft_factory_destroy_world(weft_factory *factory, weft_world *world);

/* Calls `visit` once for each of `count` different worlds of the factory, on all its threads, and returns when all are
 * done. NULL entries are passed over. If the schema ties systems to a thread, the calling thread makes all the calls.
 */
void weft_factory_visit(weft_factory *factory, weft_world *const *worlds, size_t count,
                        void (*visit)(weft_world *world, size_t index, void *user), void *user);

/* The allocator that the factory and its worlds use, with both its functions. */
weft_allocator weft_factory_allocator(const weft_factory *factory);

/* For a library: reports that its user broke one of its rules. WEFT_MISTAKE if the handler returns. */
weft_status weft_factory_mistake(weft_factory *factory, const char *format, ...) WEFT_PRINTF(2, 3);

WEFT_END_C

#endif
