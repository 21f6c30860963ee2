/* Applying queued commands. Each command is followed by all that its hooks queue, and so on in rounds, before the next
 * one has its turn. Then come the policies of the links to what it killed. So a queue always has the result of making
 * its commands from the host, one by one. */
#ifndef WEFT_COMMANDS_COMMIT_H
#define WEFT_COMMANDS_COMMIT_H

#include "../index/links.h"
#include "accessor.h"

typedef struct committer {
    command_context context;
    reporter *report;
    link_set *links;   /* NULL if the schema has none */
    weft_status fault; /* of the host's present call, beside a want of memory */

    /* All hooks share one queue, so that their commands keep their order. A round applies it while the next fills. */
    command_queue hook_commands;
    command_queue hook_round;
    ARRAY(const command_source *) hooks;
    uint32_t max_hook_rounds;
    uint32_t max_hook_growth;
    uint64_t hook_rounds; /* so far */
    bool in_hook_round;

    command_queue host_commands; /* see host_queue.h */
    uint32_t host_flushes;       /* that are under way, one inside the other */
    bool host_requeued;          /* applying the queue has led to more than its commands, for observers to hear of */
} committer;

/* Applies a queue and empties it. Its reserved handles must have been flushed. */
INTERNAL void commit_queue(committer *c, command_queue *q);
/* Applies what hooks have queued, and what that makes them queue; then the policies of the links to what has died. */
INTERNAL void commit_hooks(committer *c);
/* Applies the policies of all links to dead entities, which ends a commit. `none_queued` is as in a policy_run. */
INTERNAL void commit_links(committer *c, bool none_queued);
/* Drops a queue's commands, and gives back their handles, which must have been flushed. */
INTERNAL void commit_discard(committer *c, command_queue *q);
/* Gives back a handle that was reserved and flushed, for a spawn that will not be made. */
INTERNAL void commit_release_handle(committer *c, weft_entity reserved);
/* Whether a round is beyond `max_hook_growth`, in a commit that began with `alive` entities. */
INTERNAL bool commit_is_overgrown(const committer *c, const command_queue *q, size_t alive);
/* Gives back the memory of the hooks' queues, which are empty, and that of the host's if it is. */
INTERNAL void commit_free_queues(committer *c);

static inline void commit_discard_hooks(committer *c) {
    commit_discard(c, &c->hook_commands);
}

#endif
