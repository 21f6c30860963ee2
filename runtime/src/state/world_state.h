/* The state of a world: its entities, its singletons and its events. It is all that a hash covers, a snapshot copies
 * and a save holds, and it knows nothing of bodies or schedules. Its layout is constant, and is shared. */
#ifndef WEFT_STATE_WORLD_STATE_H
#define WEFT_STATE_WORLD_STATE_H

#include "../base/arena.h"
#include "../events/event_bus.h"
#include "../query/query_state.h"
#include "singleton.h"

typedef struct world_clock {
    double elapsed;
    double owed; /* seconds that no fixed step has used yet */
    uint64_t frame;
    uint64_t tick;
    float dt;
    bool started;
    bool stopped;
} world_clock;

typedef struct system_state {
    double owed;      /* seconds towards its next interval */
    double since;     /* seconds since it last ran, if it has an interval */
    uint64_t counted; /* one more than the last frame whose time it took in, if it can run twice in a frame */
    bool enabled;
    bool interval_set; /* the host has given it another interval than the schema's, */
    float interval;    /* which is this; otherwise zero */
} system_state;

INTERNAL const weft_type *system_state_type(void);
/* The type by which a singleton is hashed and saved. That of a system has the interval only once it has been set. */
INTERNAL const weft_type *singleton_state_type(const singleton *s);

typedef struct state_layout {
    store_layout store;
    event_layout events;
    ARRAY(singleton_info *) singletons; /* the clock, the resources, the states, then those of sets and bodies */
    ARRAY(query_info *) queries;        /* the top-level ones */
    ptr_map by_table;                   /* from a resource, state, set or system to its singleton_info */
    size_t first_state;                 /* among the singletons */
    size_t state_count;
} state_layout;

/* Lays out what the schema's modules declare. Bodies then add theirs, before layout_finish. `mem` is an arena. */
INTERNAL bool state_layout_init(memory *mem, state_layout *layout, const weft_schema *schema);
/* Adds a copy of `info`. Resources, states, sets and systems can be found by their table, which starts with their
 * `owner`. */
INTERNAL const singleton_info *state_layout_add(memory *mem, state_layout *layout, singleton_info info);

typedef struct world_state {
    store store;
    event_bus events;
    singleton *singletons;
    world_clock *clock;
    char *values; /* of all the singletons, in whole cache lines */
    size_t values_size;
    bool has_optional; /* some singleton can be absent */
    const state_layout *layout;
    memory *mem;
    arena fixed; /* holds what never grows */
    query_cache query_cache;
    ptr_map queries;                      /* from a top-level weft_query to its query_state */
    bool read_only;                       /* code runs that may only queue changes */
    struct state_transition *transitions; /* by state, in a world that runs: see state_values.h */
    struct world_state *templates;        /* that of the world which holds them, or NULL */

    /* For growable strings and lists: see ownership.h. */
    block_table blocks;
    dirty_list exposed_resources; /* those that hold some, and to which the host has ever had a pointer */
    atomic_bool settling;
    size_t least_block_bytes;                         /* that were in use at any time since the last collection */
    size_t most_block_bytes;                          /* that were in use at any reclaiming since the last trim */
    size_t collection_gap;                            /* how many more than the least bring on a collection */
    void (*settle_others)(struct world_state *state); /* the singletons that a layer above keeps in this memory */
} world_state;

/* `state` starts zeroed, and must not move afterwards. After a failure, state_free still works. */
INTERNAL bool state_init(world_state *state, const state_layout *layout, memory *mem, reporter *report);
INTERNAL void state_free(world_state *state);

/* The root of a template in `state->templates`, or null. */
INTERNAL weft_entity state_find_template(const world_state *state, const char *name);

/* These tell the store's listeners when a resource comes or goes. A NULL value is the default. */
INTERNAL weft_status resource_insert(world_state *state, singleton *resource, const void *value);
INTERNAL weft_status resource_remove(world_state *state, singleton *resource);
INTERNAL void resource_announce(world_state *state, const singleton *resource, change_kind kind);

/* The singleton of a resource, state, set or system, or NULL if that is of another schema. */
static inline singleton *state_find(const world_state *state, const void *table_of_schema) {
    const singleton_info *info = ptr_map_get(&state->layout->by_table, table_of_schema);
    return info ? &state->singletons[info->index] : NULL;
}

static inline const weft_resource *resource_of(const singleton_info *info) {
    return info->kind == SINGLETON_RESOURCE ? (const weft_resource *)info->owner : NULL;
}

#endif
