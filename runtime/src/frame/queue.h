/* A queue of commands, in chunks that never move and are kept for the next frame. weft/contract.h has their layout. */
#ifndef WEFT_FRAME_QUEUE_H
#define WEFT_FRAME_QUEUE_H

#include "../base/memory.h"
#include "weft/contract.h"

typedef struct chunk {
    struct chunk *next;
    size_t size;
    char *end;               /* of its runs, once the queue has gone on to the next */
    weft_command_run no_run; /* stands for the last run where there is none to continue */
    _Alignas(8) char runs[];
} chunk;

typedef struct command_queue {
    weft_commands shared;
    chunk *first;
    chunk *current;
} command_queue;

/* Makes room for `size` bytes in one piece. */
INTERNAL bool queue_grow(memory *mem, command_queue *q, size_t size);
/* Takes back the last `count` commands, which are of one run. */
INTERNAL void queue_withdraw(command_queue *q, size_t count);
/* Forgets the commands, whose values must have been dropped. */
INTERNAL void queue_reset(command_queue *q);
INTERNAL void queue_free(memory *mem, command_queue *q);

static inline bool queue_reserve(memory *mem, command_queue *q, size_t size) {
    return (q->first && (size_t)(q->shared.room.limit - q->shared.room.cursor) >= size) || queue_grow(mem, q, size);
}

static inline bool queue_is_empty(const command_queue *q) {
    return !q->first || q->shared.room.cursor == q->first->runs;
}

/* The next chunk that is in use. */
static inline chunk *queue_after(const command_queue *q, const chunk *c) {
    return c == q->current ? NULL : c->next;
}

static inline const char *queue_end(const command_queue *q, const chunk *c) {
    return c == q->current ? q->shared.room.cursor : c->end;
}

static inline weft_verb run_verb(const weft_command_run *run) {
    return (weft_verb)(run->form % 8);
}

static inline size_t run_stride(const weft_command_run *run) {
    return run->form - run->form % 8;
}

/* One command of a run. Its `i` may be the count, for where the next run starts. */
static inline char *run_record(weft_command_run *run, size_t i) {
    return (char *)(run + 1) + i * run_stride(run);
}

static inline weft_entity run_entity(weft_command_run *run, size_t i) {
    return *(const weft_entity *)(const void *)run_record(run, i);
}

/* NULL if the run's commands have none. */
static inline void *run_value(weft_command_run *run, size_t i) {
    return run_stride(run) > sizeof(weft_entity) ? run_record(run, i) + sizeof(weft_entity) : NULL;
}

/* Runs are walked as `for (queue_reader runs = queue_read(q); queue_next_run(&runs);)`. */
typedef struct queue_reader {
    weft_command_run *run;
    const command_queue *queue;
    chunk *chunk;
    char *at;
    const char *end;
} queue_reader;

static inline queue_reader queue_read(const command_queue *q) {
    return (queue_reader){.queue = q};
}

static inline bool queue_next_run(queue_reader *from) {
    while (from->at == from->end) {
        from->chunk = from->chunk ? queue_after(from->queue, from->chunk) : from->queue->first;
        if (!from->chunk) {
            return false;
        }
        from->at = from->chunk->runs;
        from->end = queue_end(from->queue, from->chunk);
    }
    from->run = (weft_command_run *)(void *)from->at;
    from->at = run_record(from->run, from->run->count);
    return true;
}

#endif
