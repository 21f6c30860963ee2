/* Applying queued commands. Each command is followed by all that its hooks queue, and so on in rounds, before the next
 * one has its turn. So a queue always has the result of making its commands from the host, one by one. */
#ifndef WEFT_COMMANDS_COMMIT_H
#define WEFT_COMMANDS_COMMIT_H

#include "accessor.h"

typedef struct committer {
    command_context context;
    reporter *report;
    weft_status fault; /* of the host's present call, beside a want of memory */

    /* All hooks share one queue, so that their commands keep their order. A round applies it while the next fills. */
    command_queue hook_commands;
    command_queue hook_round;
    ARRAY(const command_source *) hooks;
    uint32_t max_hook_rounds;
    uint32_t max_hook_growth;
    uint64_t hook_rounds; /* so far */
    bool in_hook_round;
} committer;

/* Applies a queue and empties it. Its reserved handles must have been flushed. */
INTERNAL void commit_queue(committer *c, command_queue *q);
/* Applies what hooks have queued, and what that makes them queue. */
INTERNAL void commit_hooks(committer *c);
/* Drops what hooks have queued. */
INTERNAL void commit_discard_hooks(committer *c);
/* Gives back the memory of the hooks' queues, which are empty. */
INTERNAL void commit_free_queues(committer *c);

#endif
