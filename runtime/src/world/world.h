/* A world is a realm, a scheduler for it, and what the host has attached. A sub-app is a world of its own, which shares
 * only its threads with the main one. */
#ifndef WEFT_WORLD_WORLD_H
#define WEFT_WORLD_WORLD_H

#include "../frame/commit.h"
#include "../frame/scheduler.h"

typedef struct subscriber {
    uint64_t id; /* zero once it has been ended */
    const cell *resource;
    const weft_type *type; /* of the field that it watches */
    size_t offset;
    cell *before;
    cell *after; /* the whole resource, as of the last look */
    weft_relay relay;
    weft_callback callback;
    void *user;
} subscriber;

struct weft_world {
    realm realm;
    scheduler scheduler;
    memory mem;
    reporter report;
    const weft_schema *schema;
    const weft_app *app;
    weft_config config; /* with the defaults filled in */
    bool alive;         /* it was set up whole, so its hooks may run */
    bool lent;          /* to a module's hook or a migration, which may not destroy it */
    size_t modules_built;
    uint32_t depth;     /* of the calls now under way that run bodies or callbacks */
    bool launched;      /* it and its sub-apps were started here, which a loaded clock does not say */
    uint32_t steps_due; /* fixed steps in the present frame */
    double dropped_seconds;

    weft_world *main; /* for a sub-app */
    ARRAY(weft_world *) subapps;
    background_thread *overlap; /* runs an overlapping sub-app's frames */
    weft_status outcome;        /* of a sub-app's last frame, until the main world reports it */

    ARRAY(subscriber) subscribers;
    uint64_t last_subscription;

    weft_profiler profiler;
    struct trace *trace;

    /* What the layer above, whole-world state, keeps per world. */
    struct state_settings *state;
    void (*free_state)(weft_world *world);
    weft_status (*update_instead)(weft_world *world, float dt); /* while a sync test is on */
    weft_status (*step_instead)(weft_world *world);
    bool inboxes_shut; /* async events wait outside, while a sync test runs a frame twice */
    bool rehearsing;   /* this run of the frame will be taken back, so subscribers and sub-apps do not hear of it */
};

/* An empty, single-threaded world of the same schema and allocator, for which no hook has run or will. A file is
 * decoded into one, so that the real world changes only once all is known to be good. weft_world_destroy ends it. */
INTERNAL weft_world *world_create_twin(const weft_world *world);

INTERNAL void world_report_stranger(const weft_world *world, const weft_label *label);

/* The world's state for one of the schema's tables, which starts with its label. NULL, after a mistake, if the table is
 * NULL or of another schema. */
static inline void *world_find(const weft_world *world, const ptr_map *known, const void *labelled) {
    void *state = ptr_map_get(known, labelled);
    if (!state) {
        world_report_stranger(world, labelled);
    }
    return state;
}

/* Starts a call that changes the world at once. False, after a mistake, inside a body that may not. */
INTERNAL bool world_enter(weft_world *world, const char *function);
/* The same for a call that cannot be made while anything runs, exclusive systems and callbacks included. */
INTERNAL bool world_enter_idle(weft_world *world, const char *function);
/* Ends such a call: applies what hooks have queued, and returns `status` or else what went wrong meanwhile. */
INTERNAL weft_status world_leave(weft_world *world, weft_status status);
/* Carries out one order, between world_enter and world_leave. */
INTERNAL weft_status world_perform(weft_world *world, const char *function, order o);

/* Calls the subscribers whose value has changed. */
INTERNAL void subscribers_notify(weft_world *world);
INTERNAL void subscribers_free(weft_world *world);

/* Waits for the frames that sub-apps are running. */
INTERNAL void subapps_wait(weft_world *world);

static inline weft_entities world_entities(const weft_world *world) {
    return (weft_entities){&world->realm.store.entities.directory};
}

/* Mistakes are reported through worlds that are otherwise only read. */
static inline reporter *world_reporter(const weft_world *world) {
    return world->realm.report;
}

#endif
