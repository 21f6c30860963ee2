/* The host has one queue of commands, which it fills through the contexts that its modules declare under `host`. The
 * queue is not state, but its spawns have taken their handles from the state. So it is empty whenever the state is
 * copied out, and whenever a call that runs systems begins or ends. */
#ifndef WEFT_COMMANDS_HOST_QUEUE_H
#define WEFT_COMMANDS_HOST_QUEUE_H

#include "commit.h"

/* Applies the queue, and then what its commands have added to it. The world must count as running meanwhile. */
INTERNAL void host_queue_apply(committer *c);
/* Drops the commands of a state that has been replaced or is about to be freed. */
INTERNAL void host_queue_forget(committer *c);

static inline bool host_queue_is_empty(const committer *c) {
    return queue_is_empty(&c->host_commands);
}

#endif
