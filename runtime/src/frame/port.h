/* A port is the runtime's side of one handle in a context: where its lookups go, or its commands and events. */
#ifndef WEFT_FRAME_PORT_H
#define WEFT_FRAME_PORT_H

#include "realm.h"

typedef struct port {
    weft_accessor shared; /* first: a handle points here */
    weft_access_kind kind;
    void *target; /* a storage, blueprint, resource_slot or channel, by kind */
    realm *realm;
    struct actor *actor;
    const weft_type *type; /* of its commands' values, if the schema gives them one */
    command_queue *queue;
    size_t spawns;   /* queued, so that the commit can reserve their rows at once */
    value_vec items; /* the events that it emitted, or the entities whose watched component it stored */
    bool lost_track;
} port;

/* The value of a WEFT_ACCESS_CALL command. */
typedef struct call {
    void (*function)(weft_world *world, const void *data);
    const void *data; /* in the same command */
} call;

static inline bool port_spawns(weft_access_kind kind, weft_verb verb) {
    return verb == WEFT_VERB_DO && (kind == WEFT_ACCESS_SPAWN || kind == WEFT_ACCESS_ACQUIRE ||
                                    kind == WEFT_ACCESS_CREATE || kind == WEFT_ACCESS_CLONE);
}

/* Drops the value of one of a run's commands. */
static inline void command_drop(weft_command_run *run, size_t i) {
    const port *p = (const port *)run->port;
    if (!p->shared.plain && run_verb(run) != WEFT_VERB_RESERVE && run_value(run, i)) {
        values_drop(p->realm->mem, p->type, run_value(run, i), 1);
    }
}

#endif
