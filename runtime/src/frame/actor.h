/* An actor is a body bound to a realm: it turns the body's access table into a filled-in context.
 *
 * When a system's rows are split, each share runs in a lane, with its own context, commands and events. Lanes are
 * committed in order, which is row order, so the split leaves no trace. */
#ifndef WEFT_FRAME_ACTOR_H
#define WEFT_FRAME_ACTOR_H

#include "../storage/changes.h"
#include "scout.h"

typedef struct lane {
    _Alignas(CACHE_LINE) char *ctx;
    ARRAY(port *) ports; /* in the order of the access table */
    command_queue commands;
    scout scout;
    uint64_t ns; /* spent in the body while a profile was on */
} lane;

/* A line of the access table, with what its target is in this realm. */
typedef struct wire {
    weft_access_kind kind;
    size_t offset;
    void *state;
    realm *realm;
    size_t twin; /* the first port like this one: a system and its params share it, so their calls keep their order */
} wire;

typedef enum actor_role { ACTOR_SYSTEM, ACTOR_EXCLUSIVE, ACTOR_HOOK } actor_role;

typedef struct actor {
    const weft_body *body;
    weft_query_state *each;
    ARRAY(lane *) lanes;
    size_t lanes_used; /* since the last commit */
    ARRAY(wire) live;  /* the lines to fill in anew for each run */
    bool commits;      /* it has commands or events to hand in */
    bool watches;      /* it reads or causes changes that somebody watches; known once the store is open */
    bool follows;      /* it has lookups, and rows that hold handles; known as late */
    actor_role role;
    realm *realm;
    ARRAY(wire) ports;
    ARRAY(weft_query_state *) searches;
    ARRAY(reader *) readers;
    lifted_marks before_yield; /* for an exclusive system: the changes that this run is to see, */
    lifted_marks during_yield; /* and those that the systems it ran left for its next */
    uint64_t ignored;
    uint64_t last_round; /* for a hook: one more than the round that it last ran in */
} actor;

/* The realm keeps the actor until actors_free. `outer` is the main world's realm, for a sub-app. */
INTERNAL actor *actor_create(realm *r, realm *outer, const weft_body *body, const weft_query *each, actor_role role);
/* Finishes setting all actors up, once the stores are open. */
INTERNAL bool actors_open(realm *r);
INTERNAL void actors_free(realm *r);
/* Gives back the memory of the lanes, while no command is queued. */
INTERNAL void actors_trim(realm *r);

/* Fills in the first lane's context for a run. It is told `dt` in place of the time's own. */
INTERNAL void actor_begin(actor *a, const weft_time *time, float dt);
/* Readies up to `count` lanes from the first, and returns how many there was memory for. */
INTERNAL size_t actor_split(actor *a, size_t count);
/* Settles change detection after a run. `rows_compared` says that the rows of `each` were compared as they ran. */
INTERNAL void actor_end(actor *a, bool rows_compared);
/* Around a run of other systems inside an exclusive one, whose changes are not its own writes. */
INTERNAL void actor_yield(actor *a);
INTERNAL void actor_resume(actor *a);
/* Stages the events that it emitted. */
INTERNAL void actor_hand_in_events(actor *a);
/* Lets the events pass that it has not read. */
INTERNAL void actor_skip_events(actor *a);

static inline void *actor_context(const actor *a) {
    return a->lanes.items[0]->ctx;
}

#endif
