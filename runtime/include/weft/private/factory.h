/* The contract between the runtime and the group library: worlds that share one plan and one thread pool. Programs use
 * nothing here: it may change with any release. weft/group.h is what they want. */
#ifndef WEFT_PRIVATE_FACTORY_H
#define WEFT_PRIVATE_FACTORY_H

#include "../world.h"

WEFT_BEGIN_C

/* Makes worlds of one schema and one configuration, and holds all that they share. Different threads may use different
 * worlds at once. */
typedef struct weft_factory weft_factory;

/* One world of a factory, whole or packed: see docs/groups.md. You keep it, and may move it between calls. */
typedef struct weft_factory_entry {
    weft_world *world;                /* NULL while it is packed; only to be read */
    struct weft_packed_world *packed; /* private */
    weft_status status;               /* what its last visit returned */
    bool paused;                      /* set this, and visits pass it over */
    bool pinned;                      /* its address has been given out, so it stays whole; only to be read */
} weft_factory_entry;

/* NULL when memory runs out or `config` is out of range. `config` may be NULL. */
weft_factory *weft_factory_create(const weft_schema *schema, const weft_config *config);

/* Finishes all tasks, and frees the factory. NULL is fine. It is a mistake while the factory still has worlds. */
weft_status weft_factory_destroy(weft_factory *factory);

/* Fills in an entry with a new world, which starts packed if `pack` is set and the schema allows it. False when memory
 * runs out or a build hook fails. */
bool weft_factory_add(weft_factory *factory, weft_factory_entry *entry, bool pack);

/* Destroys an entry's world, which weft_world_destroy refuses to do. */
weft_status weft_factory_remove(weft_factory *factory, weft_factory_entry *entry);

/* Reports a mistake in the name of `function` if an entry's world is in use, so that it could not be removed now. */
weft_status weft_factory_check(weft_factory *factory, const weft_factory_entry *entry, const char *function);

/* Makes an entry's world whole, and returns it. NULL without memory. Inside that entry's visit it cannot fail. */
weft_world *weft_factory_unpack(weft_factory *factory, weft_factory_entry *entry);

/* Packs an entry's world if it can be packed, which ends every pointer to it and into it. */
weft_status weft_factory_pack(weft_factory *factory, weft_factory_entry *entry);

/* Calls `visit` for each entry that is not paused, on all threads, and returns the status of the first that failed. A
 * packed world is only lent to the call. If the schema ties systems to a thread, the calling thread makes all the
 * calls. Only one visit of a factory may be under way at a time. */
weft_status weft_factory_visit(weft_factory *factory, weft_factory_entry *entries, size_t count,
                               weft_status (*visit)(void *user, weft_world *world, size_t index), void *user);

/* The allocator that the factory and its worlds use, with both its functions. */
weft_allocator weft_factory_allocator(const weft_factory *factory);

/* For a library: reports that its user broke one of its rules. WEFT_MISTAKE if the handler returns. */
weft_status weft_factory_mistake(weft_factory *factory, const char *format, ...) WEFT_PRINTF(2, 3);

WEFT_END_C

#endif
