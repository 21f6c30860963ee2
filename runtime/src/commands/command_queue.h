/* A queue of commands, in chunks that never move and are kept for the next frame. weft/contract.h has their layout. */
#ifndef WEFT_COMMANDS_COMMAND_QUEUE_H
#define WEFT_COMMANDS_COMMAND_QUEUE_H

#include "../base/memory.h"
#include "weft/contract.h"

typedef struct command_chunk {
    struct command_chunk *next;
    size_t size;
    char *end;               /* of its runs, once the queue has gone on to the next chunk */
    weft_command_run no_run; /* stands for the last run where there is none to continue */
    _Alignas(8) char runs[];
} command_chunk;

typedef struct command_queue {
    weft_commands shared;
    command_chunk *first;
    command_chunk *current;
} command_queue;

/* Makes room for `size` bytes in one piece. */
INTERNAL bool queue_reserve(memory *mem, command_queue *q, size_t size);
/* Takes back the last `count` commands, which are of one run. */
INTERNAL void queue_withdraw(command_queue *q, size_t count);
/* Forgets the commands, whose values must have been dropped. */
INTERNAL void queue_reset(command_queue *q);
INTERNAL void queue_free(memory *mem, command_queue *q);

/* Runs are walked as `for (queue_reader reader = {.queue = q}; queue_next_run(&reader);)`. */
typedef struct queue_reader {
    const command_queue *queue;
    weft_command_run *run;
    command_chunk *chunk;
    char *at;
    const char *end;
} queue_reader;

INTERNAL bool queue_next_run(queue_reader *reader);

static inline bool queue_is_empty(const command_queue *q) {
    return !q->first || q->shared.room.cursor == q->first->runs;
}

/* One record of a run. `i` may be the count, for where the next run starts. */
static inline weft_entity *run_record(weft_command_run *run, size_t i) {
    return (weft_entity *)(void *)((char *)(run + 1) + i * run->record_size);
}

/* NULL if the run's commands have no values. */
static inline void *run_value(weft_command_run *run, size_t i) {
    return run->record_size > sizeof(weft_entity) ? run_record(run, i) + 1 : NULL;
}

#endif
