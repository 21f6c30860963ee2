/* A world is a state, a scheduler that runs on it, and what the host has attached. A snapshot and a load use a world
 * that has only the state. A sub-app is a world of its own, which shares its plan and its threads with the main one.
 *
 * This file brackets every call by which the host changes a world. */
#ifndef WEFT_WORLD_WORLD_H
#define WEFT_WORLD_WORLD_H

#include "../commands/host_queue.h"
#include "../schedule/scheduler.h"
#include "../state/ownership.h"
#include "observers.h"

struct weft_world {
    world_state state;
    committer commit;
    index_set indexes;    /* empty if the world only holds a state */
    scheduler *scheduler; /* NULL if the world only holds a state */
    memory mem;
    reporter report;
    world_plan *plan;
    const app_plan *app;
    weft_config config;    /* with the defaults filled in */
    bool announced;        /* it was set up whole, and the hooks of its resources have run */
    bool in_callback;      /* of a module or a migration, which may not destroy it */
    bool packed_extras;    /* it had some when it was last packed: see factory/extras.h */
    atomic_bool hash_lock; /* for `template_hash`, since several threads may hash a view */
    uint32_t depth;        /* of the calls now under way that run bodies or callbacks */
    size_t modules_built;
    bool started_here;  /* it and its sub-apps were started by this program, which a loaded clock does not say */
    bool stopped_here;  /* the same for its stop, which lasts until its state is replaced */
    uint32_t steps_due; /* fixed steps in the present frame */
    double dropped_seconds;
    size_t template_stamp;  /* worlds of one plan that hold templates are equal if their stamps are */
    uint64_t template_hash; /* of the templates that this world holds, or zero until a hash needs it */

    const struct shared_threads *borrowed; /* those of its factory, or NULL */

    /* From here on all is zeros until something is attached to the world. factory/packing.c relies on that. */
    weft_world *main; /* for a sub-app */
    ARRAY(weft_world *) subapps;
    background_thread *overlap; /* runs an overlapping sub-app's frames */
    weft_status outcome;        /* of a sub-app's last frame, until the main world reports it */
    bool profiled;              /* it has had a profile at some time */
    bool confined;              /* to a region */

    ARRAY(struct subscriber) subscriptions;
    uint64_t last_subscription;
    observer_set observers;
    weft_profiler profiler;
    struct trace *trace;

    /* The snapshot folder keeps these here. It stands above this one, so it also leaves the functions to call. */
    ARRAY(struct outside_part) outside; /* in name order */
    size_t outside_count;               /* those in use: a snapshot keeps the buffers of the others */
    void (*free_outside)(weft_world *world);
    struct sync_test *sync;
    void (*free_sync)(weft_world *world);
    weft_status (*run_twice)(weft_world *world, const float *dt); /* replaces a frame, or with NULL a step */
    bool inboxes_shut; /* async events wait outside, while a sync test runs a frame twice */
    bool dry_run;      /* this run of the frame will be taken back, so subscribers and sub-apps do not hear of it */
};

/* A world with the initial state of one of a plan's apps, and no scheduler. No hook runs. NULL without memory. */
INTERNAL weft_world *world_create_bare(world_plan *plan, const app_plan *app, const weft_config *config);
/* An empty world to hold another's templates. It has entities, but no resources or events. */
INTERNAL weft_world *world_create_templates(const weft_world *world);
INTERNAL void world_free_bare(weft_world *world);

/* Starts a call that changes the world at once. False, after a mistake, inside a body that may only queue changes. */
INTERNAL bool world_enter(weft_world *world, const char *function);
/* The same, but observers are not told: the call changes no state, or describes itself with observe_begin. */
INTERNAL bool world_enter_quietly(weft_world *world, const char *function);
/* As the last, for a call that cannot be made while anything runs, exclusive systems and callbacks included. */
INTERNAL bool world_enter_idle(weft_world *world, const char *function);
/* Ends such a call. It applies what hooks have queued, and returns `status` or else what went wrong meanwhile. */
INTERNAL weft_status world_leave(weft_world *world, weft_status status);
/* Applies one command, between world_enter and world_leave. */
INTERNAL weft_status world_apply(weft_world *world, const char *function, command *cmd);
/* Reports the mistake of copying a state out while the host's queue holds commands, if it does. */
INTERNAL bool world_is_flushed(const weft_world *world, const char *function);
/* Reports the mistake of a call that a body's view does not allow. */
INTERNAL void world_refuse_view(const weft_world *world, const char *function);

/* Reports the mistake of passing a table that is NULL, or is of another schema or app. */
INTERNAL void world_report_unknown(const weft_world *world, const weft_label *label);
/* Tells hooks that run outside a schedule what the clock says now. */
INTERNAL void world_refresh_time(weft_world *world);
/* Lets a world go on from a state that a restore or a load has just given it. */
INTERNAL void world_resume(weft_world *world);
/* Waits for the frames that sub-apps are running. */
INTERNAL void world_wait_for_subapps(weft_world *world);

/* Whether the world has observers, and it is the host's turn. */
static inline bool observe_is_due(const weft_world *world) {
    return !WEFT_LIKELY(world->observers.list.count == 0) && !world->observers.in_call;
}

/* Reports a call of the host's, and returns whether it has. Pass that to observe_end, which returns `status`. */
static inline bool observe_begin(weft_world *world, const weft_call *call) {
    bool due = observe_is_due(world);
    if (due) {
        observers_begin(world, call);
    }
    return due;
}

static inline weft_status observe_end(weft_world *world, bool told, weft_status status) {
    if (told) {
        observers_end(world);
    }
    return status;
}

/* Reports a change that has no description. */
static inline void observe_change(weft_world *world) {
    if (observe_is_due(world)) {
        observers_tell(world, NULL);
    }
}

/* Passes on what was found for one of the schema's tables, which starts with its label. NULL is a mistake. */
static inline void *world_require(const weft_world *world, void *found, const void *table_of_schema) {
    if (!found) {
        world_report_unknown(world, table_of_schema);
    }
    return found;
}

/* The store of a component, or the mark of a prefab or a pool. */
static inline component_store *world_component(const weft_world *world, const void *table_of_schema) {
    return world_require(world, store_find(&world->state.store, table_of_schema), table_of_schema);
}

/* The singleton of a resource, a set or a system. */
static inline singleton *world_singleton(const weft_world *world, const void *table_of_schema) {
    return world_require(world, state_find(&world->state, table_of_schema), table_of_schema);
}

static inline bool world_holds_templates(const weft_world *world) {
    return world->state.layout == &world->app->template_layout;
}

/* The system_plan of a system, or the schedule_plan of a schedule. */
static inline const void *world_planned(const weft_world *world, const void *table_of_schema) {
    void *found = world_holds_templates(world) ? NULL : ptr_map_get(&world->app->by_table, table_of_schema);
    return world_require(world, found, table_of_schema);
}

/* In the middle of a frame or of a hook's commands, part of the state is in queues and on the stack. */
static inline bool world_is_running(const weft_world *world) {
    return world->state.read_only || world->depth != 0 || world->commit.in_hook_round;
}

/* For a call that gives a writable pointer, or reads what systems change without declaring it. False, after a mistake,
 * if it comes from a body in a world that has views. */
static inline bool world_is_outside_view(const weft_world *world, const char *function) {
    if (world->state.read_only && world->app->viewed && world->depth != 0 && !world->observers.between_bodies) {
        world_refuse_view(world, function);
        return false;
    }
    return true;
}

/* Comes before reading a whole world, in which the host may have left stale aliases. It changes no value that is valid.
 */
static inline void world_settle(const weft_world *world) {
    if (world->announced && !world->state.read_only) {
        state_settle_host_writes((world_state *)&world->state);
    }
}

/* NULL if it has none. A world starts with its state. */
static inline weft_world *world_templates(const weft_world *world) {
    return (weft_world *)(void *)world->state.templates;
}

static inline const char *world_project(const weft_world *world) {
    const weft_schema *schema = world->plan->schema;
    return schema->modules[schema->module_count - 1]->name;
}

/* Mistakes are also reported through worlds that are otherwise only read. */
static inline reporter *world_reporter(const weft_world *world) {
    return world->commit.report;
}

#endif
