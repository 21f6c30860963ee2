/* A queue of commands, in chunks that never move and are kept for the next frame.
 *
 * Commands in a row that differ only in entity and value make one run, so what they share is written once, and a commit
 * can take them in bulk without looking for them. The last run is open: its port holds the queue's room, and generated
 * code appends to it there. Sealing takes the room back and counts what came. */
#ifndef WEFT_FRAME_QUEUE_H
#define WEFT_FRAME_QUEUE_H

#include "../base/memory.h"
#include "weft/contract.h"

typedef struct command_run {
    struct command_run *next;
    weft_port *port;
    weft_verb verb;
    uint32_t stride;
    size_t count;
    _Alignas(8) char records[]; /* each an entity, and then its value if the stride leaves room for one */
} command_run;

typedef struct command_queue {
    command_run *first; /* of the sealed runs, none of which is empty */
    command_run *last;
    command_run *open;
    weft_stream room;
    struct chunk *chunks;
    struct chunk *current;
} command_queue;

/* Makes room for `size` bytes in one piece, in a sealed queue. */
INTERNAL bool queue_reserve(memory *mem, command_queue *q, size_t size);
/* Opens a run with room for `count` commands, unless the open one takes them. The caller appends one, or seals. */
INTERNAL bool queue_open(memory *mem, command_queue *q, weft_port *to, weft_verb verb, size_t value_size, size_t count);
/* Returns the first run. */
INTERNAL command_run *queue_seal(command_queue *q);
/* Forgets the commands of a sealed queue. Their values must have been dropped. */
INTERNAL void queue_reset(command_queue *q);
INTERNAL void queue_free(memory *mem, command_queue *q);

static inline bool queue_is_empty(const command_queue *q) {
    return !q->first && !q->open;
}

static inline weft_entity run_entity(const command_run *run, size_t i) {
    return *(const weft_entity *)(const void *)(run->records + i * run->stride);
}

/* NULL if the run's commands have none. */
static inline void *run_value(command_run *run, size_t i) {
    return run->stride > sizeof(weft_entity) ? run->records + i * run->stride + sizeof(weft_entity) : NULL;
}

#endif
