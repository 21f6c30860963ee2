/* The observers of a world, and the descriptions of the host's calls that they are given.
 *
 * A call that can be described lies between observe_begin and observe_end, and what happens in between is not the
 * host's doing. Every other call that changes the state is reported without a verb, which world_enter sees to. */
#ifndef WEFT_WORLD_OBSERVERS_H
#define WEFT_WORLD_OBSERVERS_H

#include "../commands/commit.h"
#include "weft/observe.h"

/* A removal of more components than this has no description. */
enum { MOST_DESCRIBED_REMOVALS = 32 };

typedef struct observer_set {
    ARRAY(const weft_observer *) list;
    bool in_call;          /* of the host's, which has been reported */
    bool replaying;        /* weft_call_make is under way */
    bool between_bodies;   /* an observer hears who has acted, and may read what a view may not */
    size_t unused_handles; /* slots that were neither free nor alive when the host last got its turn */
    const char *queue_end; /* of the host's queue, when the call began */
} observer_set;

/* The verb of a command, or NULL if it has none. */
INTERNAL const char *command_verb(weft_command kind);
/* The type of the values in a command's description. */
INTERNAL const weft_type *command_value_type(weft_command kind, const void *target);

/* These are for when it is the host's turn in a world that has observers. A NULL call has no description. */
INTERNAL void observers_tell(weft_world *world, const weft_call *call);
INTERNAL void observers_begin(weft_world *world, const weft_call *call);
/* As observers_begin. False for a command that changes no state, which is not reported. */
INTERNAL bool observers_begin_command(weft_world *world, const command *cmd);
/* As observers_begin, for weft_entity_remove_components. */
INTERNAL void observers_begin_removal(weft_world *world, weft_entity entity, const weft_component *const *components,
                                      size_t count);
/* As observers_begin, for all that is in the host's queue. */
INTERNAL void observers_begin_flush(weft_world *world);

/* Gives the host its turn again, unless it has it already. */
INTERNAL void observers_end(weft_world *world);
/* Comes after the state has been replaced. */
INTERNAL void observers_recount(weft_world *world);
/* Takes the `async` events in. */
INTERNAL void observers_receive(weft_world *world);
INTERNAL void observers_lend_resource(weft_world *world, singleton *resource);
INTERNAL void observers_advance(weft_world *world, weft_status status);
INTERNAL bool observers_add(weft_world *world, const weft_observer *observer);
/* Takes them all away from a world that is being destroyed. */
INTERNAL void observers_free(weft_world *world);

#endif
