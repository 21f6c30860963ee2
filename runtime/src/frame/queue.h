/* A queue of commands, in chunks that never move and are kept for the next frame. */
#ifndef WEFT_FRAME_QUEUE_H
#define WEFT_FRAME_QUEUE_H

#include "../base/memory.h"
#include "weft/contract.h"

typedef struct chunk {
    struct chunk *next;
    size_t size;
    char *end; /* of its commands, once the queue has gone on to the next */
    _Alignas(8) char commands[];
} chunk;

typedef struct command_queue {
    weft_stream room;
    chunk *first;
    chunk *current;
} command_queue;

/* Makes room for `size` bytes in one piece. */
INTERNAL bool queue_grow(memory *mem, command_queue *q, size_t size);
/* Forgets the commands, whose values must have been dropped. */
INTERNAL void queue_reset(command_queue *q);
INTERNAL void queue_free(memory *mem, command_queue *q);

static inline size_t command_size(size_t value_size) {
    return sizeof(weft_command) + round_up(value_size, 8);
}

static inline bool queue_reserve(memory *mem, command_queue *q, size_t size) {
    return (q->first && (size_t)(q->room.limit - q->room.cursor) >= size) || queue_grow(mem, q, size);
}

static inline bool queue_is_empty(const command_queue *q) {
    return !q->first || q->room.cursor == q->first->commands;
}

/* The chunks in use are walked as `for (c = q->first; c; c = queue_after(q, c))`, each up to queue_end. */
static inline chunk *queue_after(const command_queue *q, const chunk *c) {
    return c == q->current ? NULL : c->next;
}

static inline const char *queue_end(const command_queue *q, const chunk *c) {
    return c == q->current ? q->room.cursor : c->end;
}

#endif
