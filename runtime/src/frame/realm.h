/* A realm is all that bodies work on: the store, the cells and the channels. It knows nothing of schedules. */
#ifndef WEFT_FRAME_REALM_H
#define WEFT_FRAME_REALM_H

#include "../storage/store.h"
#include "cell.h"
#include "channel.h"
#include "queue.h"

typedef struct world_clock {
    double elapsed;
    double owed; /* seconds that no fixed step has used yet */
    uint64_t frame;
    uint64_t tick;
    float dt;
    bool started;
    bool stopped;
} world_clock;

/* Who hears of one component's changes, or one resource's: its insertion counts as WEFT_HOOK_ADD. */
typedef struct audience {
    struct actor *hooks[WEFT_HOOK_COUNT];
    channel *added;
    channel *removed;
} audience;

typedef struct resource_slot {
    const weft_resource *resource;
    cell *cell;
    audience audience;
} resource_slot;

typedef struct realm {
    store store;
    memory *mem;
    reporter *report;
    weft_world *world; /* only to hand to bodies that get it */
    weft_tasks tasks;

    ARRAY(cell *) cells;
    ARRAY(channel *) channels; /* the schema's events, then from `first_lifecycle` the lifecycle events in use */
    size_t first_lifecycle;
    bool staging; /* some channel may have staged events */
    world_clock *clock;
    ARRAY(resource_slot) resources;
    ptr_map known; /* weft_resource to resource_slot, weft_event to channel, top-level weft_query to weft_query_state */

    audience *audiences;      /* by component id */
    audience entity_audience; /* hears of entities created and destroyed */
    ARRAY(struct actor *) actors;

    /* All hooks share one queue, so that their commands keep their order. */
    command_queue hook_commands;
    command_queue hook_round;
    uint32_t max_hook_rounds;
    uint64_t hook_rounds; /* so far */
    bool in_hook_round;

    weft_time now;     /* what hooks are told */
    bool busy;         /* a body runs that may not change the world at once */
    weft_status fault; /* of the present call, beside a want of memory */
    bool trim_wanted;
    bool exit_requested;
    int exit_code;
} realm;

/* `r` starts zeroed but for the members from `mem` to `tasks`. After a failure, realm_free still works. */
INTERNAL bool realm_init(realm *r, const weft_schema *schema);
/* The actors must have gone. */
INTERNAL void realm_free(realm *r);

INTERNAL cell *realm_add_cell(realm *r, cell description);
/* Finds or makes the channel that a line of an access table reads. */
INTERNAL channel *realm_channel(realm *r, weft_access_kind kind, const void *target);

/* Publishes the staged events whose visibility is `point` or sooner. */
INTERNAL void realm_publish(realm *r, weft_visibility point);
/* Makes room for `count` more of every lifecycle event, so that a change cannot lose its own. */
INTERNAL bool realm_reserve_lifecycle(realm *r, size_t count);

static inline bool realm_has_lifecycle(const realm *r) {
    return r->channels.count > r->first_lifecycle;
}

#endif
