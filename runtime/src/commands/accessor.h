/* An accessor is the runtime's side of one handle in a body's context: where its lookups go, or its commands or events.
 * Each job has accessors of its own, so bodies on several threads share nothing through them. */
#ifndef WEFT_COMMANDS_ACCESSOR_H
#define WEFT_COMMANDS_ACCESSOR_H

#include "command_queue.h"
#include "command_table.h"

/* A body's statistics in one world. */
typedef struct body_counters {
    uint64_t runs;    /* of a system */
    uint64_t ignored; /* commands that could not be applied, such as those on dead entities */
} body_counters;

/* The body that commands come from. */
typedef struct command_source {
    const weft_label *label;
    body_counters *counters;
    uint64_t last_round; /* for a hook: one more than the round of hooks that it last ran in */
} command_source;

typedef struct accessor {
    weft_accessor shared; /* first: a handle points here */
    const weft_access *access;
    world_state *state;
    void *target;                /* as for a command */
    const weft_type *type;       /* of the target's values, if it takes any */
    component_store *spawn_mark; /* the target, if it spawns from a prefab or a pool */
    bool spawns_plainly;         /* it spawns, and neither from a pool nor with growable values */
    command_source *source;
    command_queue *queue;
    value_vec items; /* the events that it emitted, or the entities whose component is to be settled or compared */
    bool lost_track; /* of those entities, for want of memory */
} accessor;

INTERNAL void accessor_init(accessor *a, const weft_access *access, world_state *state, command_source *source,
                            command_queue *queue);
/* For an accessor that may_have_main_table. The choice holds until a row or the slots move. */
INTERNAL void accessor_choose_main_table(accessor *a);
/* Settles the components that it has given pointers to. */
INTERNAL void accessor_settle_stored(const accessor *a);
/* Compares what an accessor has stored with the shadows. */
INTERNAL void accessor_compare_stored(accessor *a);
/* Moves the events that it has emitted to their queue. */
INTERNAL void accessor_stage_events(accessor *a);

/* Frees what the values of some of a run's commands own. */
INTERNAL void run_drop_values(weft_command_run *run, size_t first, size_t count);

static inline bool may_have_main_table(const accessor *a) {
    const component_info *info = a->shared.index ? ((const component_store *)a->target)->info : NULL;
    return info && info->type && !info->sparse;
}

#endif
