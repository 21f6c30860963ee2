/* An event queue carries one type of event. Events are staged as they come, and published at the points that their
 * visibility names. Published events are numbered, and each reader keeps the number of the next one that it will see.
 * They lie in one array, which changes only between schedules, or for a consumer while no other reader runs. So a
 * body reads them in place. */
#ifndef WEFT_EVENTS_EVENT_QUEUE_H
#define WEFT_EVENTS_EVENT_QUEUE_H

#include "../base/dirty_list.h"
#include "../types/value_vec.h"

/* The constant half of a queue. */
typedef struct event_info {
    weft_event_kind kind;
    const weft_label *subject; /* the event, component or resource; NULL for entities created and destroyed */
    const weft_event *event;
    size_t index; /* of the queue */
    ARRAY(const weft_label *) readers;
} event_info;

typedef struct event_reader {
    struct event_queue *queue;
    uint64_t next;
    uint64_t missed;
} event_reader;

typedef struct event_queue {
    const event_info *info;
    value_vec staged;
    value_vec published;
    uint64_t first;  /* the number of the first in `published` */
    uint64_t recent; /* the number of the first that the last update published */
    event_reader *readers;
    size_t undo_room;                    /* in `staged`, for a loader that may have to take back what it has made */
    _Atomic(struct event_batch *) inbox; /* `async` events, newest first */
    struct event_batch *received;        /* oldest first: taken from the inbox, and waiting for memory */
    struct event_queue *next_async;
    dirty_node busy;
} event_queue;

/* `fixed` is an arena. */
INTERNAL bool event_queue_init(memory *fixed, event_queue *q, const event_info *info);
INTERNAL void event_queue_free(memory *mem, event_queue *q);

/* Puts `async` events in the inbox, without a lock and from any thread. */
INTERNAL bool event_queue_post(memory *mem, event_queue *q, const void *items, size_t count);
/* Stages what was posted. */
INTERNAL void event_queue_receive(memory *mem, event_queue *q);
/* Drops the published events that every reader has seen, and starts a new `recent`. */
INTERNAL void event_queue_retire(memory *mem, event_queue *q);
/* Drops the published events, read or not. Those still on their way, which nobody could have read, stay. */
INTERNAL void event_queue_clear_published(memory *mem, event_queue *q);
/* Drops the published events from number `from` on, which one reader has consumed, so that nobody else sees them. */
INTERNAL void event_queue_consume(memory *mem, event_queue *q, uint64_t from);
/* Drops every event, whether posted, staged or published. */
INTERNAL void event_queue_clear(memory *mem, event_queue *q);

/* The published events from number `from` on. */
INTERNAL span event_queue_since(const event_queue *q, uint64_t from);
/* The published events that count as state: those that the host sees as recent, and those that anybody can still see.
 */
INTERNAL span event_queue_recent(const event_queue *q);
INTERNAL span event_queue_visible(const event_queue *q);
/* Lets a reader's oldest events go until no more than the backlog is left. */
INTERNAL void event_reader_limit(event_reader *r);

static inline uint64_t event_queue_end(const event_queue *q) {
    return q->first + value_vec_count(&q->published);
}

static inline bool event_queue_holds_any(const event_queue *q) {
    return !value_vec_is_empty(&q->staged) || !value_vec_is_empty(&q->published);
}

static inline span event_queue_staged(const event_queue *q) {
    return (span){q->staged.items, value_vec_count(&q->staged)};
}

static inline size_t event_reader_unread(const event_reader *r) {
    return (size_t)(event_queue_end(r->queue) - r->next);
}

#endif
