/* Making a world, and the things of which it has one: its configuration, resources and events. */
#ifndef WEFT_WORLD_H
#define WEFT_WORLD_H

#include "base.h"
#include "reflect.h"
#include "tasks.h"

WEFT_BEGIN_C

/* Options for <project>_world_create. Fill it in by member name; zero always means the default. */
typedef struct weft_config {
    uint32_t threads;         /* the caller's included; default: one per core */
    float fixed_dt;           /* seconds per fixed step; default 1/60 */
    uint32_t max_fixed_steps; /* per frame; time beyond them is dropped and counted; default 8 */
    uint32_t max_hook_rounds; /* how often hooks may cause further hooks in one commit; default 10,000 */
    uint32_t min_handoff_ns;  /* work that took less stays on the calling thread; default 40,000; 1 shares all work */
    bool one_by_one;          /* run each system whole and alone, in order: the same result, easier to debug */
    weft_allocator allocator; /* default: the C library's */
    weft_jobs jobs;           /* the host's own job system, in place of Weft's threads */
    /* Called when the caller breaks a rule. If it returns, the call fails. Default: print `message` and abort. */
    void (*on_mistake)(void *user, const char *message);
    void *user;               /* for on_mistake and weft_world_user() */
    uint32_t max_hook_growth; /* commands in one round of hooks that cause themselves again; default 8,388,608 */
} weft_config;

/* What <project>_world_create calls. NULL when memory runs out, `config` is out of range or a build hook fails. */
weft_world *weft_world_create(const weft_schema *schema, const weft_config *config);

/* Runs the remove hooks and the modules' destroy hooks, then frees everything. NULL is fine. */
void weft_world_destroy(weft_world *world);

/* A world that can only be read, so several threads may use it at once while nothing changes the world. */
typedef const weft_world weft_view;

/* The read-only view of a world. */
WEFT_INLINE weft_view *weft_world_view(const weft_world *world) {
    return world;
}

/* The schema that a world was made from. */
const weft_schema *weft_world_schema(const weft_world *world);

/* The `user` of the world's configuration. */
void *weft_world_user(const weft_world *world);

/* Details of the last mistake, runaway hooks or file error; "" if there was none. */
const char *weft_world_error(const weft_world *world);

/* For a module: reports that its user broke one of its rules. WEFT_MISTAKE if the handler returns. */
weft_status weft_world_mistake(weft_world *world, const char *message);

/* The allocator that a world uses, with both its functions. */
weft_allocator weft_world_allocator(const weft_world *world);

/* For a hook or a library: keeps a message for weft_world_error, and returns `status`. */
weft_status weft_world_fail(const weft_world *world, weft_status status, const char *format, ...) WEFT_PRINTF(3, 4);

/* The handle for changing the world's growable strings and lists. */
weft_heap weft_world_heap(weft_world *world);

/* The handle for starting tasks on the world's threads. */
weft_tasks weft_world_tasks(weft_world *world);

/* Destroys every entity. Resources, events and memory stay. */
weft_status weft_world_clear(weft_world *world);

/* Gives the world the state of a new one, between updates: no entities or events, default resources, locals and states,
 * and a clock at zero. It starts again at the next update, and gives out the same handles as a new world would. Values
 * get their `unload` and `load` hooks, or else `remove` and `insert`. The modules' hooks do not run. */
weft_status weft_world_reset(weft_world *world);

/* Gives back the memory that the world's present contents do not need. */
weft_status weft_world_trim(weft_world *world);

/* Applies the commands that the host has queued through `game_host(world)`, in order. Every call that runs systems does
 * this first. After WEFT_NO_MEMORY or WEFT_ENDLESS_HOOKS, all but the commands that failed have been applied. */
weft_status weft_world_flush(weft_world *world);

/* Applies a custom command at once, and returns its function's status, or WEFT_NOT_FOUND for no command. A NULL `value`
 * is the default. */
weft_status weft_custom_command_run(weft_world *world, const weft_custom_command *custom, const void *value);

/* Checks the runtime's own invariants, slowly. Returns NULL, or the one that is broken: a bug in Weft. */
const char *weft_world_verify(const weft_world *world);

/* Resources and events by their tables, for tools. Games call the typed functions that the generator makes. */

/* A resource's value, or NULL while an optional one is absent. The address holds as long as the world does. */
void *weft_resource_pointer(weft_world *world, const weft_resource *resource);

/* The same, for reading. */
const void *weft_resource_read(const weft_world *world, const weft_resource *resource);

/* Overwrites a resource with a copy of `value`, inserting it if it is absent. */
weft_status weft_resource_insert(weft_world *world, const weft_resource *resource, const void *value);

/* Inserts a copy of `value`, unless the resource is there. */
weft_status weft_resource_insert_if_absent(weft_world *world, const weft_resource *resource, const void *value);

/* Removes an optional resource, if it is there. */
weft_status weft_resource_remove(weft_world *world, const weft_resource *resource);

/* Copies `count` events in, to be published on entering the next update. Any thread may send `async` events. */
weft_status weft_event_send(weft_world *world, const weft_event *event, const void *items, size_t count);

/* The events that the last update published, which for the first includes those of the start; with `clear: manual`,
 * all since the last clear. */
const void *weft_event_recent(const weft_world *world, const weft_event *event, size_t *count);

/* Drops every event of one type, read or not. */
weft_status weft_event_clear(weft_world *world, const weft_event *event);

/* Names one subscription to a resource. Zero is null. */
typedef struct weft_subscription {
    uint64_t id;
} weft_subscription;

/* Ends a subscription, also from inside its own callback. */
weft_status weft_unsubscribe(weft_world *world, weft_subscription subscription);

WEFT_END_C

#endif
